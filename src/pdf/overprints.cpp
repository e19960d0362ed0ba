// A printer's driver, or a tool that flattens transparency, cuts the page into bands and draws in each band
// the glyphs that reach into it: "Hf t" in one, and "Hefty" in the next. PDFium drops some of the repeated
// glyphs and leaves the rest behind the first, which spells "Hftey". So text that overlaps on one baseline is
// sorted by place, provided that it fits together. Two different texts never do.
#include "pdf/overprints.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace bifolio::pdf {
namespace {

// In ems.
constexpr float kSamePlace = 0.07F;   // Within this, PDFium takes a glyph for a repetition.
constexpr float kExact = 0.005F;      // Further apart, two copies look bold.
constexpr float kWidestKern = 0.25F;  // Neighbours overlap by less.
constexpr float kNarrowestSpace = 0.05F;

using Glyphs = std::span<Glyph>;

// The glyphs of one text object.
struct Piece {
  Glyphs glyphs;
  const TextObject* text = nullptr;

  float baseline() const { return glyphs.front().baseline; }
  float left() const { return glyphs.front().box.left; }
  float right() const { return glyphs.back().box.right; }
};

bool overlap(const Piece& a, const Piece& b) {
  const TextObject &x = *a.text, &y = *b.text;
  return a.baseline() == b.baseline() && b.left() < a.right() - kWidestKern * x.size &&
         a.left() < b.right() && x.typeface == y.typeface && x.size == y.size && x.axis == y.axis &&
         x.color == y.color && x.invisible == y.invisible && x.marks == y.marks;
}

// Copies follow each other, unless they are in different bands.
std::vector<Piece> candidates_among(Glyphs glyphs, const Scene& scene) {
  std::vector<Piece> pieces;
  bool is_suspect = false;
  const auto share_object = [](const Glyph& a, const Glyph& b) { return a.object == b.object; };
  for (const Glyphs chunk : glyphs | std::views::chunk_by(share_object)) {
    const Piece piece{chunk, &scene.texts[chunk.front().object]};
    if (scene.typefaces[piece.text->typeface].font.math || piece.text->actual_text) continue;
    is_suspect |=
        !piece.text->clip.contains(piece.text->box) || (!pieces.empty() && overlap(pieces.back(), piece));
    pieces.push_back(piece);
  }
  if (!is_suspect) pieces.clear();
  return pieces;
}

struct Merged {
  std::vector<Glyph> glyphs;  // None if the pieces do not fit together.
  bool thickened = false;
};

Merged merge(std::span<const Piece> pieces) {
  const float size = pieces.front().text->size;
  std::vector<Glyphs> shapes;  // A ligature stays whole.
  const auto share_shape = [](const Glyph&, const Glyph& next) { return next.continues; };
  for (const Piece& piece : pieces) shapes.append_range(piece.glyphs | std::views::chunk_by(share_shape));
  std::ranges::stable_sort(shapes, {}, [](Glyphs shape) { return shape.front().box.left; });

  Merged merged;
  std::size_t last = 0;
  for (const Glyphs shape : shapes) {
    Glyph next = shape.front();
    if (next.code == ' ' || is_right_to_left(next.code)) return {};  // Such lines have their own sorting.
    if (!merged.glyphs.empty()) {
      const Glyph& previous = merged.glyphs[last];
      const float shift = next.box.left - previous.box.left, gap = next.box.left - previous.box.right;
      if (next.code == previous.code && shift < kSamePlace * size) {
        merged.thickened |= shift > kExact * size;
        continue;
      }
      if (-gap > std::min(previous.box.width(), next.box.width()) / 2 && next.object != previous.object)
        return {};
      if (next.space_before != Glyph::Space::written || gap < kNarrowestSpace * size)
        next.space_before = Glyph::Space::none;
    }
    last = merged.glyphs.size();
    merged.glyphs.push_back(next);
    merged.glyphs.append_range(shape.subspan(1));
  }
  return merged;
}

// A glyph shows if any of its copies does.
void share_looks(std::span<const Piece> pieces, bool thickened, Scene& scene) {
  for (const Piece& piece : pieces) {
    TextObject& text = scene.texts[piece.glyphs.front().object];
    text.thickened |= thickened;
    for (const Piece& other : pieces) {
      if (other.text == &text || intersect(other.text->box, text.box).empty()) continue;
      if (text.clip.empty()) text.clip = other.text->clip;
      if (!intersect(other.text->box.grown(0, text.size), text.clip).empty())
        text.clip = unite(text.clip, other.text->clip);
      if (other.text->order <= text.order) continue;
      text.order = other.text->order;
      text.twin = other.text->twin ? other.text->twin : other.text->handle;
    }
  }
}

}  // namespace

void merge_overprints(std::vector<Glyph>& glyphs, Scene& scene) {
  constexpr std::size_t kMostPieces = 200;
  std::vector<Piece> pieces = candidates_among(glyphs, scene);
  std::ranges::stable_sort(pieces, {}, [](const Piece& p) { return std::pair(p.baseline(), p.left()); });
  std::unordered_map<const Glyph*, std::vector<Glyph>> replacements;  // By the first glyph that they replace.
  for (std::size_t begin = 0, end = 0; begin < pieces.size(); begin = end) {
    const Piece* longest = &pieces[begin];
    for (end = begin + 1; end < pieces.size() && overlap(*longest, pieces[end]); ++end)
      if (pieces[end].right() > longest->right()) longest = &pieces[end];
    const std::span copies = std::span(pieces).subspan(begin, end - begin);
    if (copies.size() < 2 || copies.size() > kMostPieces) continue;
    Merged merged = merge(copies);
    if (merged.glyphs.empty()) continue;
    share_looks(copies, merged.thickened, scene);
    const Glyph* first =
        std::ranges::min(copies, {}, [](const Piece& p) { return p.glyphs.data(); }).glyphs.data();
    merged.glyphs.front().space_before = first->space_before;
    replacements.emplace(first, std::move(merged.glyphs));
    for (const Piece& piece : copies)
      for (Glyph& glyph : piece.glyphs) glyph.code = 0;
  }
  if (replacements.empty()) return;

  std::vector<Glyph> result;
  bool follows_copy = false;
  for (Glyph& glyph : glyphs) {
    if (const auto found = replacements.find(&glyph); found != replacements.end())
      result.append_range(found->second);
    // PDFium guessed this space from a copy, which need not end where the merged text does.
    if (follows_copy && glyph.space_before == Glyph::Space::guessed) glyph.space_before = Glyph::Space::none;
    follows_copy = glyph.code == 0;
    if (!follows_copy) result.push_back(glyph);
  }
  glyphs = std::move(result);
}

}  // namespace bifolio::pdf
