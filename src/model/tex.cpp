#include "model/tex.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <unordered_map>

#include <fmt/format.h>
#include <utf8proc.h>

#include "model/unicode.h"

namespace bifolio::tex {
namespace {

// Each entry is a character and then its spelling, unless it spells itself.
constexpr std::pair<Role, std::string_view> kVocabulary[] = {
    {Role::letter,
     R"(α\alpha β\beta γ\gamma δ\delta ϵ\epsilon ε\varepsilon ζ\zeta η\eta θ\theta ϑ\vartheta ι\iota κ\kappa )"
     R"(λ\lambda μ\mu µ\mu ν\nu ξ\xi οo π\pi ϖ\varpi ρ\rho ϱ\varrho σ\sigma ς\varsigma τ\tau υ\upsilon ϕ\phi )"
     R"(φ\varphi χ\chi ψ\psi ω\omega ϰ\varkappa Γ\Gamma Δ\Delta ∆\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma )"
     R"(Υ\Upsilon ϒ\Upsilon Φ\Phi Ψ\Psi Ω\Omega ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX ℓ\ell ℏ\hbar ı\imath )"
     R"(ȷ\jmath ℘\wp ℜ\Re ℑ\Im ℵ\aleph )"
     "\u2126\\Omega"},
    {Role::symbol,
     R"(∞\infty ∂\partial ∇\nabla ∀\forall ∃\exists ∄\nexists ¬\neg ∅\emptyset ′' ″'' ‴''' ’' …\ldots ⋯\cdots )"
     R"(⋮\vdots ⋱\ddots ⊤\top △\triangle ∠\angle □\square ■\blacksquare ◊\lozenge †\dagger ‡\ddagger §\S ¶\P )"
     R"(♭\flat ♮\natural ♯\sharp ♣\clubsuit ♢\diamondsuit ♡\heartsuit ♠\spadesuit ✓\checkmark √\surd )"
     R"(℧\mho ð\eth ∁\complement ∡\measuredangle ★\bigstar ▽\triangledown ⌀\varnothing ℶ\beth ϝ\digamma )"
     R"(°^{\circ} #\# $\$ %\% &\& _\_ ^\hat{} \\backslash / ∕/ ⁄/ !)"},
    {Role::binary,
     R"(+ - −- –- * ∗* ±\pm ∓\mp ×\times ÷\div ·\cdot ⋅\cdot ∙\cdot ∘\circ ◦\circ •\bullet ⋆\star ⋄\diamond )"
     R"(⊕\oplus ⊖\ominus ⊗\otimes ⊘\oslash ⊙\odot ∪\cup ∩\cap ⊎\uplus ⊔\sqcup ⊓\sqcap ∧\wedge ∨\vee ≀\wr )"
     R"(∖\setminus ⋉\ltimes ⋊\rtimes ⊞\boxplus ⊠\boxtimes ▷\triangleright ◁\triangleleft ⨿\amalg )"
     R"(⊚\circledcirc ⊛\circledast ⊟\boxminus ⊡\boxdot ∔\dotplus ⋋\leftthreetimes ⋌\rightthreetimes ◯\bigcirc )"
     R"(⋏\curlywedge ⋎\curlyvee ⊻\veebar ⊼\barwedge ⋒\Cap ⋓\Cup ⊺\intercal ⧵\setminus)"},
    {Role::relation,
     R"(= < > : ∶: ≠\neq ≤\leq ≥\geq ⩽\leqslant ⩾\geqslant ≦\leqq ≧\geqq ≪\ll ≫\gg ≡\equiv ∼\sim ~\sim ≃\simeq )"
     R"(≈\approx ≅\cong ≍\asymp ∝\propto ≲\lesssim ≳\gtrsim ≺\prec ≻\succ ⪯\preceq ⪰\succeq ≜\triangleq ≔:= )"
     R"(≐\doteq ∈\in ∉\notin ∋\ni ⊂\subset ⊃\supset ⊆\subseteq ⊇\supseteq ⊊\subsetneq ⊋\supsetneq ⊥\perp )"
     R"(⊑\sqsubseteq ⊒\sqsupseteq ⊢\vdash ⊣\dashv ⊨\models ∤\nmid ←\leftarrow →\to ↔\leftrightarrow ↦\mapsto )"
     R"(↑\uparrow ↓\downarrow ↗\nearrow ↘\searrow ↖\nwarrow ↙\swarrow ⇐\Leftarrow ⇒\Rightarrow ⇑\Uparrow )"
     R"(⇓\Downarrow ⇔\Leftrightarrow ⟵\longleftarrow ⟶\longrightarrow ⟷\longleftrightarrow ⟼\longmapsto )"
     R"(⟸\Longleftarrow ⟹\Longrightarrow ⟺\Longleftrightarrow ↪\hookrightarrow ↩\hookleftarrow ∴\therefore )"
     R"(⇀\rightharpoonup ⇌\rightleftharpoons ⇝\rightsquigarrow ↠\twoheadrightarrow ∵\because )"
     R"(⊲\lhd ⊳\rhd ⊴\unlhd ⊵\unrhd ≼\preccurlyeq ≽\succcurlyeq ≾\precsim ≿\succsim ⋐\Subset ⋑\Supset )"
     R"(⊏\sqsubset ⊐\sqsupset ⊈\nsubseteq ⊉\nsupseteq ⊄\not\subset ⊅\not\supset ∌\not\ni ≢\not\equiv ≁\nsim )"
     R"(≄\not\simeq ≉\not\approx ≇\ncong ≰\nleq ≱\ngeq ≮\nless ≯\ngtr ⊀\nprec ⊁\nsucc ⊬\nvdash ⊭\nvDash )"
     R"(⊩\Vdash ∦\nparallel ⪅\lessapprox ⪆\gtrapprox ≶\lessgtr ≷\gtrless ⋘\lll ⋙\ggg ⋖\lessdot ⋗\gtrdot )"
     R"(≕=: ≊\approxeq ≂\eqsim ⋈\bowtie ⋔\pitchfork ⌣\smile ⌢\frown ⫋\subsetneqq ⫌\supsetneqq ⫅\subseteqq )"
     R"(↣\rightarrowtail ⇉\rightrightarrows ⇄\rightleftarrows ⇆\leftrightarrows ↛\nrightarrow ↕\updownarrow )"
     R"(⇏\nRightarrow ↷\curvearrowright ↶\curvearrowleft ↾\upharpoonright ↼\leftharpoonup ⊸\multimap )"
     "\u0338\\not"},
    {Role::open, R"(( [ {\{ ⟨\langle ⌊\lfloor ⌈\lceil ⟦\llbracket )"
                 "\u2329\\langle \u3008\\langle"},
    {Role::close, R"-() ] }\} ⟩\rangle ⌋\rfloor ⌉\rceil ⟧\rrbracket )-"
                  "\u232A\\rangle \u3009\\rangle"},
    {Role::fence, R"(| ∣| ‖\| ∥\|)"},
    {Role::punctuation, ", ; ."},
    {Role::big,
     R"(∑\sum ∏\prod ∐\coprod ∫\int ∬\iint ∭\iiint ∮\oint ⋃\bigcup ⋂\bigcap ⋀\bigwedge ⋁\bigvee ⨀\bigodot )"
     R"(⨁\bigoplus ⨂\bigotimes ⨄\biguplus ⨆\bigsqcup ∯\oiint ⨏ ⨅ ⨉)"},
};

struct Entry {
  Role role;
  std::string_view spelling;
};

const Entry* find_entry(char32_t c) {
  static const auto kEntries = [] {
    std::unordered_map<char32_t, Entry> entries;
    for (const auto& [role, list] : kVocabulary)
      for (const auto word : std::views::split(list, ' ')) {
        std::string_view rest(word);
        const char32_t character = take_code_point(rest);
        entries[character] = {role, rest.empty() ? std::string_view(word) : rest};
      }
    return entries;
  }();
  const auto found = kEntries.find(c);
  return found == kEntries.end() ? nullptr : &found->second;
}

bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

}  // namespace

Role role_of(char32_t c) {
  if (is_digit(c)) return Role::digit;
  if (const Entry* entry = find_entry(c)) return entry->role;
  return is_letter(c) ? Role::letter : Role::symbol;
}

std::string spelling(char32_t c) {
  if (const Entry* entry = find_entry(c)) return std::string(entry->spelling);
  return to_utf8(std::u32string_view(&c, 1));
}

Letter plain_letter(char32_t c) {
  using enum Face;
  constexpr std::u32string_view kLatin = U"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  constexpr std::u32string_view kGreek = U"ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΘΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ";
  constexpr std::array kLatinFaces = {bold,    italic, bold_italic, script, script, fraktur, blackboard,
                                      fraktur, sans,   sans,        sans,   sans,   mono};
  constexpr std::array kGreekFaces = {bold, italic, bold_italic, bold, bold_italic};
  constexpr std::array kDigitFaces = {bold, blackboard, sans, sans, mono};
  const auto from = [c](char32_t first, std::u32string_view alphabet, const auto& faces) {
    return Letter{alphabet[(c - first) % alphabet.size()], faces[(c - first) / alphabet.size()]};
  };
  if (c >= 0x1D400 && c <= 0x1D6A3) return from(0x1D400, kLatin, kLatinFaces);
  if (c >= 0x1D6A8 && c <= 0x1D7C9) return from(0x1D6A8, kGreek, kGreekFaces);
  if (c >= 0x1D7CE && c <= 0x1D7FF) return from(0x1D7CE, U"0123456789", kDigitFaces);

  // The letters that Unicode had before it had the alphabets.
  constexpr std::u32string_view kEarly = U"ℎℂℍℕℙℚℝℤℬℰℱℋℐℒℳℛℯℊℴℭℌℨ", kPlain = U"hCHNPQRZBEFHILMRegoCHZ";
  const std::size_t at = c < U'ℂ' ? kEarly.npos : kEarly.find(c);
  if (at == kEarly.npos) return {c};
  return {kPlain[at], at == 0                  ? italic
                      : at < kEarly.find(U'ℬ') ? blackboard
                      : at < kEarly.find(U'ℭ') ? script
                                               : fraktur};
}

std::string_view accent_command(char32_t c) {
  constexpr std::pair<std::u32string_view, std::string_view> kAccents[] = {
      {U"ˆ^\u0302", "\\hat"},  {U"˜\u0303", "\\tilde"},   {U"¯ˉ‾\u0304\u0305", "\\bar"},
      {U"\u20D7", "\\vec"},    {U"˙\u0307", "\\dot"},     {U"¨\u0308", "\\ddot"},
      {U"ˇ\u030C", "\\check"}, {U"˘\u0306", "\\breve"},   {U"´\u0301", "\\acute"},
      {U"`\u0300", "\\grave"}, {U"˚\u030A", "\\mathring"}};
  for (const auto& [characters, command] : kAccents)
    if (characters.contains(c)) return command;
  return {};
}

std::string accented_spelling(char32_t c) {
  std::array<utf8proc_int32_t, 4> parts{};
  const auto count = utf8proc_decompose_char(c, parts.data(), parts.size(), UTF8PROC_DECOMPOSE, nullptr);
  if (count != 2 || accent_command(parts[1]).empty()) return {};
  return fmt::format("{}{{{}}}", accent_command(parts[1]), spelling(parts[0]));
}

bool is_function(std::string_view word) {
  constexpr std::string_view kFunctions[] = {
      "Pr",  "arccos", "arcsin", "arctan", "arg",  "cos",       "cosh",      "cot", "coth",
      "csc", "deg",    "det",    "dim",    "exp",  "gcd",       "hom",       "inf", "ker",
      "lg",  "lim",    "liminf", "limsup", "ln",   "log",       "max",       "min", "sec",
      "sin", "sinh",   "sup",    "tan",    "tanh", "varinjlim", "varprojlim"};
  return std::ranges::binary_search(kFunctions, word);
}

void append(std::string& formula, std::string_view more) {
  if (!more.empty() && is_letter(first_code_point(more))) {
    const auto start = std::find_if_not(formula.rbegin(), formula.rend(), is_ascii_letter);
    if (start != formula.rbegin() && start != formula.rend() && *start == '\\') formula += ' ';
  }
  formula += more;
}

}  // namespace bifolio::tex
