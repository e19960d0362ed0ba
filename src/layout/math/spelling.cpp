#include "layout/math/spelling.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/unicode.h"

namespace bifolio::layout {
namespace {

using tex::Face;

constexpr float kWordSpace = 0.2f;  // Ems.
constexpr float kThinSpace = 0.1f;  // At least.
constexpr float kWidestWordSpace = 0.85f;

// TeX has no glyph for these, and builds them from several.
constexpr std::pair<std::u32string_view, std::string_view> kBuiltUp[] = {{U"...", "\\ldots"},
                                                                         {U"···", "\\cdots"},
                                                                         {U"⋅⋅⋅", "\\cdots"},
                                                                         {U"\u0338=", "\\neq"},
                                                                         {U"=\u0338", "\\neq"},
                                                                         {U"\u0338∈", "\\notin"},
                                                                         {U"∈\u0338", "\\notin"},
                                                                         {U"∈/", "\\notin"},
                                                                         {U"/∈", "\\notin"},
                                                                         {U"↦→", "\\mapsto"},
                                                                         {U"↦⟶", "\\longmapsto"},
                                                                         {U"=⇒", "\\Longrightarrow"},
                                                                         {U"⇐⇒", "\\Longleftrightarrow"},
                                                                         {U"⇐=", "\\Longleftarrow"},
                                                                         {U"←→", "\\longleftrightarrow"},
                                                                         {U"↪→", "\\hookrightarrow"},
                                                                         {U"←↩", "\\hookleftarrow"},
                                                                         {U"=\uFFFD", "\\neq"},
                                                                         {U"∼=", "\\cong"},
                                                                         {U"|=", "\\models"},
                                                                         {U"▷◁", "\\bowtie"}};

// One glyph serves as a delimiter and as an operator.
constexpr std::pair<std::u32string_view, std::string_view> kAsOperators[] = {
    {U"\\", "\\setminus"}, {U"|∣", "\\mid"}, {U"‖∥", "\\parallel"}};

bool spells(std::span<const Atom> atoms, std::u32string_view glyphs) {
  if (atoms.size() < glyphs.size()) return false;
  for (std::size_t i = 0; i < glyphs.size(); ++i) {
    if (!atoms[i].is(glyphs[i])) return false;
    const bool dots = glyphs[0] == glyphs.back();
    if (i > 0 && !dots && atoms[i].box.left > atoms[i - 1].box.right + atoms[i].size / 20) return false;
  }
  return true;
}

std::string_view face_command(const Atom& atom) {
  const bool latin = atom.c < 0x80;
  if (atom.role != tex::Role::letter && atom.role != tex::Role::digit) return {};
  switch (atom.face) {
    case Face::italic:
      return {};
    case Face::roman:
      return latin && atom.role == tex::Role::letter ? "\\mathrm" : "";
    case Face::bold:
      return latin ? "\\mathbf" : "\\boldsymbol";
    case Face::bold_italic:
      return "\\boldsymbol";
    case Face::script:
      return latin && is_upper(atom.c) ? "\\mathcal" : "";
    case Face::fraktur:
      return latin ? "\\mathfrak" : "";
    case Face::blackboard:
      return latin ? "\\mathbb" : "";
    case Face::sans:
      return "\\mathsf";
    case Face::mono:
      return "\\mathtt";
  }
  return {};
}

float gap_after(std::span<const Atom> atoms, std::size_t i) {
  return i + 1 < atoms.size() ? (atoms[i + 1].box.left - atoms[i].box.right) / atoms[i].size : 0;
}

bool is_word_space(float gap) { return gap > kWordSpace && gap < kWidestWordSpace; }

std::string as_text(std::string_view words, bool after_space, bool before_space) {
  return fmt::format("\\text{{{}{}{}}}", after_space ? " " : "", words, before_space ? " " : "");
}

// A word among spaces is text. One that touches its neighbours is a name, and one that is a thin space from
// what follows is an operator.
Spelled spell_words(std::span<const Atom> atoms, Surroundings around) {
  const auto is_spaced = [&](std::size_t i) { return is_word_space(gap_after(atoms, i)); };
  const auto goes_on = [&](std::size_t i) {
    if (i + 1 == atoms.size()) return false;
    const std::span rest = atoms.subspan(i + 1);
    const bool is_article = rest[0].is(U'a') && !rest[0].math_font && is_spaced(i + 1) && rest[1].is_prose();
    return is_spaced(i) ? rest[0].is_prose() || is_article : is_hyphen(atoms.subspan(i)) || is_hyphen(rest);
  };
  const auto letters_of = [](const Atom& atom) {
    return atom.is_prose() ? atom.text : tex::spelling(atom.c);
  };
  std::string words = letters_of(atoms[0]);
  std::size_t last = 0;
  for (; goes_on(last); ++last) words += (is_spaced(last) ? " " : "") + letters_of(atoms[last + 1]);

  const bool before_space = is_spaced(last) && !atoms[last + 1].is_operator();
  const bool ascii = std::ranges::all_of(words, [](unsigned char c) { return c < 0x80; });
  const bool is_applied =
      atoms.size() > 1 && gap_after(atoms, 0) < kWordSpace && atoms[1].role != tex::Role::punctuation;
  const bool is_name = (around.is_script && !around.after_space) ||
                       (around.has_script && atoms.size() == 1) || atoms[0].face != Face::roman || is_applied;
  if (last > 0 || before_space || !ascii || !is_name)
    return {as_text(words, around.after_space, before_space), static_cast<int>(last + 1)};
  if (atoms[0].face == Face::roman && is_applied && gap_after(atoms, 0) > kThinSpace)
    return {fmt::format("\\operatorname{{{}}}", words)};
  const std::string_view command = atoms[0].face == Face::italic ? "\\mathit" : face_command(atoms[0]);
  return {fmt::format("{}{{{}}}", command, words)};
}

// Stops that were typed as such have none of the room that an ellipsis has outside a script.
bool are_typed_stops(std::span<const Atom> atoms) {
  return atoms[0].is(U'.') && gap_after(atoms, 0) < kThinSpace / 2;
}

}  // namespace

bool is_hyphen(std::span<const Atom> atoms) {
  return atoms.size() > 1 && atoms[0].is(U'-') && atoms[1].is_prose() && atoms[1].run == atoms[0].run;
}

std::size_t abbreviation_length(std::span<const Atom> atoms) {
  std::size_t length = 0;
  for (; length + 1 < atoms.size(); length += 2) {
    const Atom& letter = atoms[length];
    if (letter.kind != Atom::Kind::glyph || !is_lower(letter.c) || letter.is_variable() ||
        letter.run != atoms[0].run || !atoms[length + 1].is(U'.'))
      break;
  }
  return length > 2 ? length : 0;
}

Spelled spell(std::span<const Atom> atoms, Surroundings around) {
  const Atom& atom = atoms[0];
  if (atom.kind == Atom::Kind::compound) return {atom.text};
  if (const std::size_t length = abbreviation_length(atoms)) {
    std::string letters;
    for (const Atom& letter : atoms.first(length)) append_utf8(letters, letter.c);
    return {as_text(letters, around.after_space, is_word_space(gap_after(atoms, length - 1))),
            static_cast<int>(length)};
  }
  if (atom.is_prose() || is_hyphen(atoms)) return spell_words(atoms, around);
  if (atom.kind == Atom::Kind::word) return {"\\" + atom.text};
  for (const auto& [glyphs, command] : kBuiltUp)
    if (spells(atoms, glyphs) && (around.is_script || !are_typed_stops(atoms)))
      return {std::string(command), static_cast<int>(glyphs.size())};
  for (const auto& [glyphs, command] : kAsOperators)
    if (atom.is_one_of(glyphs) && around.between_operands) return {std::string(command)};
  if (std::string accented = tex::accented_spelling(atom.c); !accented.empty()) return {std::move(accented)};
  const std::string_view command = face_command(atom);
  if (command.empty()) return {tex::spelling(atom.c)};
  std::string letters = tex::spelling(atom.c);
  std::size_t count = 1;
  // A script belongs to the last letter alone.
  for (; count + around.has_script < atoms.size() && gap_after(atoms, count - 1) < kWordSpace / 2 &&
         atoms[count].kind == Atom::Kind::glyph && face_command(atoms[count]) == command;
       ++count)
    tex::append(letters, tex::spelling(atoms[count].c));
  return {fmt::format("{}{{{}}}", command, letters), static_cast<int>(count)};
}

}  // namespace bifolio::layout
