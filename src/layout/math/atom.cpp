#include "layout/math/atom.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "layout/lines.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

using tex::Face;

// Fonts disagree widely about their ascent, and a math font's reaches far beyond its letters.
constexpr float kLetterAscent = 0.7f, kLetterDescent = 0.2f;
constexpr std::size_t kLongestProduct = 2;  // Italic letters in a row, as in "dx". More are a word.

// TeX's fonts keep each alphabet at the codes of the plain letters.
Face face_of(const Font& font) {
  constexpr std::pair<Face, std::string_view> kFamilies[] = {
      {Face::bold_italic, "cmmib txbmi eurb"},
      {Face::blackboard, "msbm xsyb txsym dsrom dsss bbm bbold _ams blackboard doublestruck designsymbola"},
      {Face::fraktur, "euf frak"},
      {Face::script, "cmsy cmbsy xsy mtsy mathsymbols math-symbols -symbol-10 rsfs script eus calig callig"},
      {Face::italic, "cmmi mathitalic txmi pxmi mtmi eurm"}};
  if (font.math) {
    const std::string name = lower_case(font.name);
    for (const auto& [face, families] : kFamilies)
      for (const auto family : std::views::split(families, ' '))
        if (name.contains(std::string_view(family)))
          return face == Face::italic && font.bold ? Face::bold_italic : face;
  }
  if (font.monospace && !font.math) return Face::mono;
  if (font.bold) return font.italic ? Face::bold_italic : Face::bold;
  return font.italic ? Face::italic : Face::roman;
}

bool is_greek(char32_t c) { return (c >= U'Α' && c <= U'ϵ') || c == U'µ' || c == U'∆' || c == U'\u2126'; }

bool is_word_letter(const Atom& atom) {
  if (atom.kind != Atom::Kind::glyph || atom.role != tex::Role::letter ||
      !tex::accent_command(atom.c).empty())
    return false;
  return !atom.math_font || (atom.face == Face::roman && atom.c < 0x80);
}

void add_glyphs(const PageContent& page, const Run& run, int index, Face face, Atoms& atoms) {
  const Box body = body_of(run);
  const float advance = body.width() / std::max<std::size_t>(1, count_code_points(run.text));
  float left = body.left;
  for (std::string_view rest = run.text; !rest.empty(); left += advance) {
    const int offset = run.text.size() - rest.size();
    const char32_t c = take_code_point(rest);
    const tex::Letter letter = tex::plain_letter(c);
    atoms.push_back({.role = tex::role_of(letter.c),
                     .face = letter.c == c ? face : letter.face,
                     .c = letter.c,
                     .box = {left, body.top, left + advance, body.bottom},
                     .axis = is_stretched(run) ? body.center().y : run.baseline - kAxisHeight * run.size,
                     .size = run.size,
                     .math_font = run_font(page, run).math || letter.c != c,
                     .stretched = is_stretched(run),
                     .spaced = run.space_before && offset == 0,
                     .run = index,
                     .offset = offset});
  }
}

Atoms join_words(Atoms glyphs) {
  const auto continues = [](const Atom& a, const Atom& b) {
    if (!is_word_letter(a) || !is_word_letter(b) || a.face != b.face || is_greek(a.c) != is_greek(b.c))
      return false;
    return a.run == b.run || (!b.spaced && std::abs(a.axis - b.axis) < a.size / 20 &&
                              std::abs(b.box.left - a.box.right) < a.size / 10);
  };
  Atoms atoms;
  atoms.reserve(glyphs.size());
  for (const auto letters : std::views::chunk_by(glyphs, continues)) {
    const Atom& first = letters.front();
    const bool slanted = first.face == Face::italic || first.face == Face::bold_italic || is_greek(first.c);
    std::string text;
    for (const Atom& letter : letters) append_utf8(text, letter.c);
    if (letters.size() <= (slanted ? kLongestProduct : 1) && !is_unspaced(first.c)) {
      atoms.insert(atoms.end(), letters.begin(), letters.end());
      continue;
    }
    Atom& word = atoms.emplace_back(first);
    word.kind = Atom::Kind::word;
    word.text = std::move(text);
    word.box.right = letters.back().box.right;
  }
  return atoms;
}

}  // namespace

bool is_ornament(char32_t c) { return std::u32string_view(U"•◦·∙▪■□§¶†‡∗⋆★✓©®™\uFFFD").contains(c); }

bool Atom::is_variable() const {
  return kind == Kind::glyph && role == tex::Role::letter && face != Face::mono &&
         (face != Face::roman || is_greek(c));
}

Atoms atoms_of(const PageContent& page, RunIds runs) {
  Atoms glyphs;
  glyphs.reserve(4 * runs.size());
  std::vector<std::pair<int, Face>> faces;  // Of the few fonts that a formula uses.
  for (int i = 0; i < std::ssize(runs); ++i) {
    const Run& run = page.runs[runs[i]];
    auto known = std::ranges::find(faces, run.font, &std::pair<int, Face>::first);
    if (known == faces.end()) known = faces.emplace(known, run.font, face_of(run_font(page, run)));
    add_glyphs(page, run, i, known->second, glyphs);
  }
  return join_words(std::move(glyphs));
}

bool is_stretched(const Run& run) {
  const float slack = run.size / 100;
  return !is_scanned(run) && (std::abs(run.box.height() - run.size) > slack ||
                              std::abs(run.box.bottom - run.baseline - kLetterDescent * run.size) > slack);
}

Box body_of(const Run& run) {
  if (is_stretched(run) && tex::accent_command(first_code_point(run.text)).empty()) return run.box;
  return {run.box.left, run.baseline - kLetterAscent * run.size, run.box.right,
          run.baseline + kLetterDescent * run.size};
}

bool is_mathematical(const PageContent& page, const Run& run) {
  return run_font(page, run).math || run.text.starts_with("\xF0\x9D");
}

void sort_by_x(Atoms& atoms) {
  std::ranges::stable_sort(atoms, {}, [](const Atom& atom) { return atom.box.left; });
}

Box bounds_of(const Atoms& atoms) {
  Box box;
  for (const Atom& atom : atoms) box = unite(box, atom.box);
  return box;
}

float largest_size(const Atoms& atoms) {
  float size = 0;
  for (const Atom& atom : atoms) size = std::max(size, atom.size);
  return size;
}

}  // namespace bifolio::layout
