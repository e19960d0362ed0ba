// Office Math is a tree of constructs, much like TeX's own. Each has its properties in a child that is named
// after it (`f` has `fPr`), and its arguments in children with names such as `num` and `e`.
#include "office/equation.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "model/tex.h"
#include "model/unicode.h"

namespace bifolio::office {
namespace {

std::string group(Node node) { return '{' + equation_tex(node) + '}'; }
Node properties_of(Node node) { return node[std::string(node.name()) + "Pr"]; }
bool is_set(Node node, std::string_view property) {
  return properties_of(node)[property].toggle().value_or(false);
}

// A construct's own sign. An empty value means none at all.
char32_t sign_of(Node node, std::string_view property, char32_t usual) {
  const Node sign = properties_of(node)[property];
  return sign ? first_code_point(sign.string()) : usual;
}

std::string joined(Elements elements, std::string_view separator, std::string (*write)(Node) = equation_tex) {
  std::string tex;
  for (bool first = true; const Node element : elements) {
    if (!std::exchange(first, false)) tex::append(tex, separator);
    tex::append(tex, write(element));
  }
  return tex;
}

std::string_view face_command(tex::Face face) {
  switch (face) {
    case tex::Face::bold:
      return "\\mathbf";
    case tex::Face::bold_italic:
      return "\\boldsymbol";
    case tex::Face::script:
      return "\\mathcal";
    case tex::Face::fraktur:
      return "\\mathfrak";
    case tex::Face::blackboard:
      return "\\mathbb";
    case tex::Face::sans:
      return "\\mathsf";
    case tex::Face::mono:
      return "\\mathtt";
    default:
      return "";
  }
}

tex::Face face_of(Node properties) {
  static const std::map<std::string_view, tex::Face> kFaces{{"script", tex::Face::script},
                                                            {"fraktur", tex::Face::fraktur},
                                                            {"double-struck", tex::Face::blackboard},
                                                            {"sans-serif", tex::Face::sans},
                                                            {"monospace", tex::Face::mono},
                                                            {"b", tex::Face::bold},
                                                            {"bi", tex::Face::bold_italic}};
  for (const char* property : {"scr", "sty"})
    if (const auto found = kFaces.find(properties[property].token()); found != kFaces.end())
      return found->second;
  return tex::Face::roman;
}

std::string as_text(std::string_view text) {
  std::string tex = "\\text{";
  for (const char c : text) {
    if (c == '\\' || c == '^' || c == '~')
      tex += c == '\\' ? "\\textbackslash{}" : fmt::format("\\{}{{}}", c);
    else
      tex += std::string_view("#$%&_{}").contains(c) ? std::string{'\\', c} : std::string{c};
  }
  return tex + '}';
}

// In an array of equations, an ampersand marks where the rows line up.
bool is_in_array(Node run) {
  const Node array = run.parent().parent();
  return array.name() == "eqArr" && array["e"].next();
}

std::string characters(Node node) {
  std::string text;
  for (const Node part : node.children("t")) text += part.text();
  const Node properties = node["rPr"];
  if (properties["nor"].toggle().value_or(false)) return as_text(text);
  const bool upright = properties["sty"].token() == "p" && !properties["scr"];
  const std::string word(trimmed(text));
  if (upright && tex::is_function(word)) return '\\' + word;
  if (upright && word.size() > 1 &&
      std::ranges::all_of(word, [](unsigned char c) { return std::isalpha(c); }))
    return fmt::format("\\mathrm{{{}}}", word);

  // TeX drops spaces, which is right around operators but not between words.
  const bool has_words = word.contains(' ') && std::ranges::all_of(to_utf32(word), [](char32_t c) {
                           return is_letter(c) || c == ' ';
                         });
  std::string tex;
  for (const char32_t c : to_utf32(text)) {
    if (c >= U'\u2061' && c <= U'\u2064') continue;  // Invisible operators.
    const tex::Letter letter = tex::plain_letter(c);
    const std::string_view face =
        face_command(letter.face == tex::Face::roman ? face_of(properties) : letter.face);
    if (is_space(c))
      tex += is_letter(last_code_point(tex)) && has_words ? "\\ " : " ";
    else if (c == '&' && is_in_array(node))
      tex += '&';
    else if (!face.empty() && (is_letter(letter.c) || is_digit(letter.c)))
      tex += fmt::format("{}{{{}}}", face, tex::spelling(letter.c));
    else
      tex::append(tex, tex::spelling(letter.c));
  }
  return tex;
}

// Word and DrawingML each keep their own properties beside those of the mathematics.
std::string run(Node node) {
  for (const Node properties : node.children("rPr"))
    if (properties["strike"].toggle().value_or(false) || properties["dstrike"].toggle().value_or(false) ||
        properties.token("strike") == "sngStrike" || properties.token("strike") == "dblStrike")
      return "\\cancel{" + characters(node) + '}';
  return characters(node);
}

// An argument that a script or a slash attaches to as a whole.
std::string atom(Node node) {
  std::string tex = equation_tex(node);
  const bool command = tex.starts_with('\\') && std::ranges::all_of(tex.substr(1), is_letter);
  return command || count_code_points(tex) == 1 ? tex : '{' + tex + '}';
}

std::string scripts(Node node) {
  std::string tex;
  if (const std::string below = equation_tex(node["sub"]); !below.empty() && !is_set(node, "subHide"))
    tex += "_{" + below + '}';
  if (const std::string above = equation_tex(node["sup"]); !above.empty() && !is_set(node, "supHide"))
    tex += "^{" + above + '}';
  return tex;
}

std::string scripted(Node node) { return atom(node["e"]) + scripts(node); }
std::string prescripted(Node node) { return "{}" + scripts(node) + atom(node["e"]); }

std::string fraction(Node node) {
  const std::string_view type = properties_of(node)["type"].token();
  if (type == "lin" || type == "skw") return atom(node["num"]) + '/' + atom(node["den"]);
  return (type == "noBar" ? "\\genfrac{}{}{0pt}{}" : "\\frac") + group(node["num"]) + group(node["den"]);
}

std::string radical(Node node) {
  const std::string degree = is_set(node, "degHide") ? "" : equation_tex(node["deg"]);
  return (degree.empty() ? "\\sqrt" : "\\sqrt[" + degree + ']') + group(node["e"]);
}

std::string big_operator(Node node) {
  const char32_t sign = sign_of(node, "chr", U'∫');
  return tex::spelling(sign ? sign : U'∫') + scripts(node) + ' ' + equation_tex(node["e"]);
}

std::string delimited(Node node) {
  const auto delimiter = [&](const char* property, char32_t usual) {
    const char32_t sign = sign_of(node, property, usual);
    return sign ? tex::spelling(sign) : ".";
  };
  const char32_t separator = sign_of(node, "sepChr", '|');
  std::string tex = "\\left" + delimiter("begChr", '(');
  tex::append(tex, joined(node.children("e"), separator ? tex::spelling(separator) : ""));
  return tex + "\\right" + delimiter("endChr", ')');
}

std::string function(Node node) {
  const std::string name = equation_tex(node["fName"]);
  return (tex::is_function(name) ? '\\' + name : name) + ' ' + equation_tex(node["e"]);
}

std::string limit(Node node) {
  const bool below = node.name() == "limLow";
  std::string base = equation_tex(node["e"]);
  if (tex::is_function(base)) base.insert(0, 1, '\\');
  const bool takes_limits =
      base.starts_with('\\') && (tex::is_function(base.substr(1)) || node["e"]["groupChr"]);
  if (takes_limits) return base + (below ? '_' : '^') + group(node["lim"]);
  return fmt::format("{}{}{{{}}}", below ? "\\underset" : "\\overset", group(node["lim"]), base);
}

std::string accent(Node node) {
  const char32_t sign = sign_of(node, "chr", U'\u0302');
  const std::string_view command = tex::accent_command(sign);
  if (!command.empty()) return std::string(command) + group(node["e"]);
  return sign ? fmt::format("\\overset{{{}}}{}", tex::spelling(sign), group(node["e"])) : group(node["e"]);
}

bool is_on_top(Node node) { return properties_of(node)["pos"].token() == "top"; }
std::string bar(Node node) { return (is_on_top(node) ? "\\overline" : "\\underline") + group(node["e"]); }

std::string brace(Node node) {
  const char32_t sign = sign_of(node, "chr", U'⏟');
  if (sign == U'⏟' || sign == U'⏞' || sign == 0)
    return (is_on_top(node) ? "\\overbrace" : "\\underbrace") + group(node["e"]);
  return fmt::format("{}{{{}}}{}", is_on_top(node) ? "\\overset" : "\\underset", tex::spelling(sign),
                     group(node["e"]));
}

std::string matrix(Node node) {
  const auto row = [](Node cells) { return joined(cells.children("e"), " & "); };
  return "\\begin{matrix}" + joined(node.children("mr"), " \\\\ ", row) + "\\end{matrix}";
}

std::string array(Node node) {
  if (!node["e"].next()) return equation_tex(node["e"]);
  return "\\begin{aligned}" + joined(node.children("e"), " \\\\ ") + "\\end{aligned}";
}

std::string boxed(Node node) {
  const bool struck = is_set(node, "strikeH") || is_set(node, "strikeBLTR") || is_set(node, "strikeTLBR");
  return (struck ? "\\cancel" : "\\boxed") + group(node["e"]);
}

std::string phantom(Node node) {
  return properties_of(node)["show"].toggle().value_or(true) ? equation_tex(node["e"])
                                                             : "\\phantom" + group(node["e"]);
}

const std::map<std::string_view, std::string (*)(Node)> kConstructs{{"r", run},
                                                                    {"f", fraction},
                                                                    {"rad", radical},
                                                                    {"nary", big_operator},
                                                                    {"d", delimited},
                                                                    {"func", function},
                                                                    {"sSub", scripted},
                                                                    {"sSup", scripted},
                                                                    {"sSubSup", scripted},
                                                                    {"sPre", prescripted},
                                                                    {"limLow", limit},
                                                                    {"limUpp", limit},
                                                                    {"acc", accent},
                                                                    {"bar", bar},
                                                                    {"groupChr", brace},
                                                                    {"m", matrix},
                                                                    {"eqArr", array},
                                                                    {"borderBox", boxed},
                                                                    {"phant", phantom}};

bool is_deleted(Node node) {
  return node.name() == "del" || node.name() == "moveFrom" || node["del"]["t"] ||
         properties_of(node)["ctrlPr"]["del"];
}

}  // namespace

std::string equation_tex(Node node) {
  std::string tex;
  for (const Node child : node.children()) {
    if (child.name().ends_with("Pr") || is_deleted(child)) continue;
    const auto construct = kConstructs.find(child.name());
    // A tracked insertion may stand inside its run, around the run's content.
    const Node content = child.name() == "r" ? child["ins"].otherwise(child) : child;
    tex::append(tex, construct != kConstructs.end() ? construct->second(content) : equation_tex(child));
  }
  return std::string(trimmed(tex));
}

}  // namespace bifolio::office
