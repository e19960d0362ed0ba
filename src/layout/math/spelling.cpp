#include "layout/math/spelling.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/unicode.h"

namespace bifolio::layout {
namespace {

using tex::Face;

constexpr float kWordSpace = 0.2f;  // Ems.
constexpr float kWidestWordSpace = 0.85f;

// TeX has no glyph for these, and builds them from several.
constexpr std::pair<std::u32string_view, std::string_view> kBuiltUp[] = {
    {U"...", "\\ldots"},         {U"···", "\\cdots"},
    {U"⋅⋅⋅", "\\cdots"},         {U"\u0338=", "\\neq"},
    {U"=\u0338", "\\neq"},       {U"\u0338∈", "\\notin"},
    {U"∈/", "\\notin"},          {U"/∈", "\\notin"},

    {U"↦→", "\\mapsto"},         {U"↦−→", "\\longmapsto"},
    {U"−→", "\\longrightarrow"}, {U"←−", "\\longleftarrow"},
    {U"=⇒", "\\Longrightarrow"}, {U"⇐⇒", "\\Longleftrightarrow"},
    {U"⇐=", "\\Longleftarrow"},  {U"←→", "\\longleftrightarrow"},
    {U"↪→", "\\hookrightarrow"}, {U"=\uFFFD", "\\neq"},
    {U"∼=", "\\cong"},           {U"|=", "\\models"}};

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

// A word among spaces is text. One that touches its neighbours is a name.
Spelled spell_words(std::span<const Atom> atoms, Surroundings around) {
  const auto is_spaced = [&](std::size_t i) {
    return gap_after(atoms, i) > kWordSpace && gap_after(atoms, i) < kWidestWordSpace;
  };
  std::string words = atoms[0].text;
  std::size_t last = 0;
  while (is_spaced(last) && atoms[last + 1].is_prose()) words += ' ' + atoms[++last].text;

  const bool before_space = is_spaced(last) && !atoms[last + 1].is_operator();
  const bool ascii = std::ranges::all_of(words, [](unsigned char c) { return c < 0x80; });
  const bool is_name =
      (around.is_script && !around.after_space) || (around.has_script && atoms.size() == 1) ||
      atoms[0].face != Face::roman ||
      (atoms.size() > 1 && gap_after(atoms, 0) < kWordSpace && atoms[1].role != tex::Role::punctuation);
  if (last > 0 || before_space || !ascii || !is_name)
    return {fmt::format("\\text{{{}{}{}}}", around.after_space ? " " : "", words, before_space ? " " : ""),
            static_cast<int>(last + 1)};
  const std::string_view command = atoms[0].face == Face::italic ? "\\mathit" : face_command(atoms[0]);
  return {fmt::format("{}{{{}}}", command, words)};
}

}  // namespace

Spelled spell(std::span<const Atom> atoms, Surroundings around) {
  const Atom& atom = atoms[0];
  if (atom.kind == Atom::Kind::compound) return {atom.text};
  if (atom.is_prose()) return spell_words(atoms, around);
  if (atom.kind == Atom::Kind::word) return {"\\" + atom.text};
  for (const auto& [glyphs, command] : kBuiltUp)
    if (spells(atoms, glyphs)) return {std::string(command), static_cast<int>(glyphs.size())};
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
