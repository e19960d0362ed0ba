#include "pdf/duplicates.h"

#include <algorithm>
#include <cmath>

namespace bifolio::pdf {
namespace {

constexpr int kTwinReach = 200;        // Objects: more than a line has, within which PDFium looks.
constexpr float kLargestShift = 0.2F;  // Ems. Shadows lie this near, and a letter's neighbour does not.
constexpr std::size_t kMostCopies = 16;

bool coincide(const Box& a, const Box& b, float size) {
  const float x_slack = std::min(kLargestShift * size, a.width() / 2), y_slack = kLargestShift * size;
  return std::abs(a.left - b.left) <= x_slack && std::abs(a.right - b.right) <= x_slack &&
         std::abs(a.top - b.top) <= y_slack && std::abs(a.bottom - b.bottom) <= y_slack;
}

}  // namespace

void merge_twins(Scene& scene, std::span<const Glyph> glyphs) {
  std::vector<char> has_glyphs(scene.texts.size());
  for (const Glyph& glyph : glyphs) has_glyphs[glyph.object] = true;
  for (int later = 0; later < scene.texts.size(); ++later) {
    const TextObject& twin = scene.texts[later];
    if (has_glyphs[later] || twin.box.empty() || twin.invisible) continue;
    for (int earlier = std::max(0, later - kTwinReach); earlier < later; ++earlier) {
      TextObject& first = scene.texts[earlier];
      if (!has_glyphs[earlier] || !coincide(first.box, twin.box, first.size)) continue;
      first.thickened |= first.color == twin.color && first.box != twin.box;
      first.clip = first.clip.empty() ? twin.clip : unite(first.clip, twin.clip);
      first.order = twin.order;
      first.invisible = false;
      if (twin.color != kWhite) first.color = twin.color;
      if (first.marks.artifact) first.marks = twin.marks;
      first.twin = twin.handle;
    }
  }
}

void drop_repeated_words(std::vector<Word>& words, const Scene& scene) {
  struct Key {
    std::uint32_t hash;
    float diagonal;  // Copies are neighbours by this, and few other words are.
    int word;
  };
  std::vector<Key> keys;
  keys.reserve(words.size());
  for (int i = 0; i < words.size(); ++i) {
    const Run& run = words[i].run;
    keys.push_back(
        {static_cast<std::uint32_t>(std::hash<std::string>{}(run.text)), run.box.left + run.box.top, i});
  }
  std::ranges::sort(keys, [](const Key& a, const Key& b) {
    return a.hash != b.hash ? a.hash < b.hash : a.diagonal < b.diagonal;
  });

  std::vector<bool> doomed(words.size());
  bool any = false;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    for (std::size_t j = i + 1; j < std::min(keys.size(), i + kMostCopies) && keys[j].hash == keys[i].hash;
         ++j) {
      const auto [first, second] = std::minmax(keys[i].word, keys[j].word);
      Word &kept = words[first], &copy = words[second];
      if (keys[j].diagonal - keys[i].diagonal > 2 * kLargestShift * kept.run.size) break;
      if (!coincide(kept.run.box, copy.run.box, kept.run.size) || kept.run.text != copy.run.text) continue;
      // Dots and bars that are stacked or overlapped on purpose build up a formula's symbols.
      if (scene.typefaces[kept.run.font].font.math && kept.run.baseline != copy.run.baseline) continue;
      kept.thickened |= kept.run.color == copy.run.color && kept.run.box != copy.run.box;
      kept.run.color = copy.run.color;
      if (kept.run.tag == kNone && copy.run.tag != kNone) {
        kept.run.tag = copy.run.tag;
        kept.run.artifact = false;
      }
      any = doomed[second] = true;
    }
  }
  if (any) erase_words(words, doomed);
}

}  // namespace bifolio::pdf
