#include "pdf/ocr_layer.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "model/scanned_math.h"
#include "pdf/misreadings.h"
#include "pdf/visibility.h"

namespace bifolio::pdf {
namespace {

constexpr float kScanShare = 0.5F;     // Of the page that a scan covers, and of the text that lies under it.
constexpr float kEnough = 0.6F;        // Of a layer's letters. Some of them are only specks and figures.
constexpr float kScriptShare = 0.05F;  // With fewer letters beyond ASCII, those are accents or misreadings.

// In ems.
constexpr float kLineDrift = 0.5F, kWordSpace = 0.3F, kPhraseGap = 1.5F;
constexpr float kSizeNoise = 0.15F;

float median_of(std::span<const Word> words, float Run::* measure) {
  std::vector values(std::from_range,
                     words | std::views::transform([&](const Word& word) { return word.run.*measure; }));
  std::ranges::nth_element(values, values.begin() + values.size() / 2);
  return values[values.size() / 2];
}

// A script that the software did recognise clings to its word, and so begins a phrase of its own.
bool share_phrase(const Word& previous, const Word& next) {
  const Run &a = previous.run, &b = next.run;
  const float em = std::max(a.size, b.size);
  return a.direction == Direction::right && b.direction == Direction::right && b.space_before &&
         std::abs(a.baseline - b.baseline) < kLineDrift * em && x_overlap(a.box, b.box) > -kPhraseGap * em;
}

// A word is as wide as its ink, or less, so the spaces of justified prose would pass for those of a table.
void close_spaces(std::span<Word> phrase) {
  for (std::size_t i = 1; i < phrase.size(); ++i) {
    Run &run = phrase[i - 1].run, &next = phrase[i].run;
    if (is_lower(first_code_point(run.text)) || is_lower(first_code_point(next.text)))
      run.box.right = std::max(run.box.right, next.box.left - kWordSpace * run.size);
  }
}

bool lies_over_text(const Paint& paint, const Scene& scene) {
  const auto under = std::ranges::lower_bound(scene.texts, paint.order, {}, &TextObject::order);
  return under - scene.texts.begin() > kScanShare * scene.texts.size();
}

bool may_be_scan(const Scene& scene, const Box& page) {
  float area = 0;
  for (const Paint& paint : scene.paints)
    if (paint.kind == Paint::Kind::picture && (scene.has_ocr_layer || lies_over_text(paint, scene)))
      area += paint.box.area();
  return !scene.images.empty() && area > kScanShare * page.area();
}

// A picture over the text may be a watermark, which lets it show. Stamps are added last, or first.
bool shows_through(const Scene& scene, const LoadedPage& page) {
  const TextObject& text = scene.texts[scene.texts.size() / 2];
  return leaves_ink(text.handle, text.box, page);
}

std::string text_of(std::span<const Word> words) {
  std::string text;
  for (const Word& word : words) text.append(word.run.space_before ? " " : "").append(word.run.text);
  return text;
}

// However well it has the words, no layer holds a formula.
bool has_formulas(std::span<const Word> words) {
  const auto share_line = [](const Word& a, const Word& b) { return y_overlap(a.run.box, b.run.box) > 0; };
  const auto is_formula = [](std::span<const Word> line) { return reads_like_formula(text_of(line)); };
  return std::ranges::count_if(words | std::views::chunk_by(share_line), is_formula) >= kLinesOfMathematics;
}

struct Letters {
  int all = 0, beyond_ascii = 0;
};

Letters letters_of(const PageContent& page) {
  Letters letters;
  for (const Run& run : page.runs) {
    if (page.fonts.at(run.font).name == kSymbolFont) continue;
    for (const char32_t c : to_utf32(run.text) | std::views::filter(is_letter)) {
      ++letters.all;
      letters.beyond_ascii += c > 'z';
    }
  }
  return letters;
}

}  // namespace

void level_ocr_layer(std::span<Word> words, const Scene& scene) {
  if (!scene.has_ocr_layer || words.empty()) return;
  const float usual_size = median_of(words, &Run::size);
  const std::vector<std::span<Word>> phrases(std::from_range, words | std::views::chunk_by(share_phrase));
  for (const std::span<Word> phrase : phrases) {
    if (phrase.front().run.direction != Direction::right) continue;
    const float baseline = median_of(phrase, &Run::baseline), own_size = median_of(phrase, &Run::size);
    const float size = std::abs(own_size - usual_size) < kSizeNoise * usual_size ? usual_size : own_size;
    for (Word& word : phrase) {
      word.run.box = type_box(word.run.box.left, word.run.box.right, baseline, size);
      word.run.baseline = baseline;
      word.run.size = size;
    }
    close_spaces(phrase);
  }
}

std::optional<Unread> find_poor_ocr_layer(std::span<const Word> words, const Scene& scene,
                                          const LoadedPage& page) {
  if (words.empty() || !may_be_scan(scene, page.bounds())) return {};
  if (!(seems_misread(text_of(words)) || has_formulas(words)) ||
      (!scene.has_ocr_layer && shows_through(scene, page)))
    return {};
  const Image& finest = *std::ranges::max_element(scene.images, {}, &Image::pixels_per_point);
  return Unread{Unread::Cause::poor_ocr_layer, page.bounds(), finest.pixels_per_point};
}

bool transcribes_outlines(std::span<const Run> runs, const Scene& scene) {
  if (!scene.has_ocr_layer) return false;
  const auto is_transcribed = [&](const Outline& outline) {
    return std::ranges::any_of(runs,
                               [&](const Run& run) { return !intersect(run.box, outline.box).empty(); });
  };
  return std::ranges::count_if(scene.outlines, is_transcribed) > kScanShare * scene.outlines.size();
}

bool can_replace(const PageContent& fresh, const PageContent& layer) {
  const Letters found = letters_of(fresh), known = letters_of(layer);
  return found.all >= kEnough * known.all && (known.beyond_ascii < kScriptShare * known.all ||
                                              found.beyond_ascii >= kEnough * known.beyond_ascii);
}

}  // namespace bifolio::pdf
