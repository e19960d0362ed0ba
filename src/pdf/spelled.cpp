// Browsers draw a letter and its vowel marks as several text objects, under one /ActualText that spells them.
// PDFium shares the box of whichever object it meets first among all the characters. That is often a mark,
// which floats off the baseline and covers only a part of its letter.
#include "pdf/spelled.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace bifolio::pdf {
namespace {

constexpr int kMostObjects = 12;    // More than any syllable has.
constexpr float kFurthestMark = 1;  // Ems from its letter's baseline.

bool is_mark(const Glyph& glyph) { return is_combining(glyph.code); }

// The objects that share this one's /ActualText. None if they are too many.
std::span<const TextObject> objects_spelled_with(int object, std::span<const TextObject> texts) {
  const auto shares = [&](std::size_t i) {
    return i < texts.size() && texts[i].actual_text == texts[object].actual_text;
  };
  int begin = object, end = object + 1;
  while (end - begin <= kMostObjects && shares(begin - 1)) --begin;
  while (end - begin <= kMostObjects && shares(end)) ++end;
  return texts.subspan(begin, end - begin <= kMostObjects ? end - begin : 0);
}

struct Place {
  Box box;
  float baseline = 0;
};

// Of the largest object and those beside it, in the frame of its line. Empty if they take several lines.
Place place_of(std::span<const TextObject> objects) {
  const TextObject& letter =
      *std::ranges::max_element(objects, {}, [](const TextObject& text) { return text.box.area(); });
  const Transform to_line = page_to_line(letter.axis);
  const Point origin = to_line(letter.origin);
  const Box ink = to_line(letter.box);
  Place place{ink, origin.y};
  for (const TextObject& text : objects) {
    if (!(std::abs(to_line(text.origin).y - origin.y) < kFurthestMark * letter.size)) return {};
    if (const Box box = to_line(text.box); y_overlap(box, ink) > box.height() / 2)
      place.box = unite(place.box, box);
  }
  place.box.left = std::min(place.box.left, origin.x);
  return place;
}

void move_to(const Place& place, std::span<Glyph> glyphs) {
  // PDFium may reorder the characters, but it hands out their boxes in reading order.
  const bool leftward = std::ranges::any_of(glyphs, is_right_to_left, &Glyph::code);
  const Glyph::Space space = glyphs.front().space_before;
  if (leftward) std::ranges::stable_sort(glyphs, std::greater{}, [](const Glyph& g) { return g.box.right; });
  const float letters = glyphs.size() - std::ranges::count_if(glyphs, is_mark);
  int done = 0;
  for (Glyph& glyph : glyphs) {
    glyph.continues = &glyph != glyphs.data();
    glyph.space_before = glyph.continues ? Glyph::Space::none : space;
    glyph.baseline = place.baseline;
    glyph.box = place.box;
    if (is_mark(glyph)) continue;
    ++done;
    glyph.box.right = place.box.left + place.box.width() * (leftward ? letters + 1 - done : done) / letters;
  }
}

// PDFium guessed it from the wrong box.
void forget_guessed_space(Glyph& glyph) {
  if (glyph.space_before == Glyph::Space::guessed) glyph.space_before = Glyph::Space::none;
}

}  // namespace

void place_spelled_glyphs(std::vector<Glyph>& glyphs, const Scene& scene) {
  if (std::ranges::none_of(scene.texts, std::identity{}, &TextObject::actual_text)) return;
  std::unordered_map<const pdfium::Mark*, int> speakers;  // The object whose characters are kept.
  for (std::size_t begin = 0, end = 0; begin < glyphs.size(); begin = end) {
    const int object = glyphs[begin].object;
    while (end < glyphs.size() && glyphs[end].object == object) ++end;
    if (!scene.texts[object].actual_text) continue;
    const std::span<Glyph> spelling = std::span(glyphs).subspan(begin, end - begin);
    const std::span<const TextObject> objects = objects_spelled_with(object, scene.texts);
    if (objects.empty() || spelling.size() > kMostObjects || spelling.front().stretchy) continue;
    if (objects.size() == 1 && std::ranges::none_of(spelling, is_mark)) continue;
    const Place place = place_of(objects);
    if (place.box.empty()) continue;
    move_to(place, spelling);
    forget_guessed_space(spelling.front());
    if (end < glyphs.size()) forget_guessed_space(glyphs[end]);
    if (speakers.try_emplace(scene.texts[object].actual_text, object).first->second != object)
      for (Glyph& repeated : spelling) repeated.code = 0;
  }
  std::erase_if(glyphs, [](const Glyph& glyph) { return glyph.code == 0; });
}

}  // namespace bifolio::pdf
