// OCR costs as much as a hundred pages of text, so a picture goes to it only if it passes three tests, the
// cheapest first: its size and the text that lies on it, how well it compresses, and what its pixels show.
#include "pdf/pictures.h"

#include <algorithm>
#include <cmath>

#include "pdf/lettering.h"
#include "pdf/samples.h"

namespace bifolio::pdf {
namespace {

constexpr float kLeastArea = 600;     // Square points: a few words.
constexpr float kLeastScanSide = 24;  // Points.
constexpr float kCoarsest = 0.7F;     // Pixels per point, below which no type can be read.
constexpr float kUnderText = 0.05F;  // With runs over this much of it, a picture is a background or was read.
constexpr float kPhotographBytes = 0.9F;  // For each pixel. Even a noisy scan of text takes fewer.
constexpr float kFinestSample = 2;        // Pixels per point; enough to part the letters of small print.
constexpr float kMostSamples = 1.2e6F;
constexpr float kSeam = 1;  // Points between the strips of one picture.

// A picture needs a few lines of text over a fair share of its area, or else a few paragraphs.
constexpr float kLeastLetters = 80, kManyLetters = 700, kLetteredShare = 0.12F;
constexpr float kFullPage = 0.6F;  // A picture this large may be a stamped scan, however sparse its text.
// A table is mostly blank, but nearly all its phrases line up, as those of a chart or a diagram do not.
constexpr int kLeastCells = 8;
constexpr float kTabulatedShare = 0.9F;
constexpr float kLeastLettersAlone = 15;  // On a page that says nothing else, or in a table.
// A few words are enough where the picture holds nothing else, except in the margins, where logos stand.
constexpr float kNothingElse = 0.96F, kLittleElse = 0.8F;  // Of its ink.
constexpr float kWellFilled = 0.2F;                        // Of its area, in lines.
constexpr int kFewLines = 4;
constexpr float kMargin = 0.16F;      // Of the page's height.
constexpr float kMoreThanAName = 45;  // Letters.

// A picture as it is seen, which some producers cut into strips.
struct Whole {
  Image image;
  int strips = 1;
};

std::vector<Whole> join_strips(std::span<const Image> images) {
  std::vector<Whole> wholes;
  for (const Image& image : images) {
    const Box last = wholes.empty() ? Box{} : wholes.back().image.box;
    const bool same_width =
        std::abs(last.left - image.box.left) + std::abs(last.right - image.box.right) < kSeam;
    const bool same_height =
        std::abs(last.top - image.box.top) + std::abs(last.bottom - image.box.bottom) < kSeam;
    // Layers, as of a scan that is stored as a background and a mask, join as strips do.
    if (!wholes.empty() && ((same_width && y_overlap(last, image.box) > -kSeam) ||
                            (same_height && x_overlap(last, image.box) > -kSeam))) {
      Image& whole = wholes.back().image;
      whole.box = unite(last, image.box);
      whole.pixels_per_point = std::max(whole.pixels_per_point, image.pixels_per_point);
      ++wholes.back().strips;
    } else {
      wholes.push_back({image});
    }
  }
  return wholes;
}

bool is_under_text(const Box& picture, const Scene& scene, std::span<const Run> runs) {
  float area = 0;
  for (const Run& run : runs) area += intersect(run.box, picture).area();
  return area > (scene.has_ocr_layer ? 0 : kUnderText * picture.area());
}

int letters_on(const Box& picture, std::span<const Run> runs) {
  int letters = 0;
  for (const Run& run : runs)
    if (picture.contains(run.box.center())) letters += count_code_points(run.text);
  return letters;
}

Lettering lettering_of(const LoadedPage& page, const Whole& whole) {
  const Image& image = whole.image;
  const float scale =
      std::min({image.pixels_per_point, kFinestSample, std::sqrt(kMostSamples / image.box.area())});
  // Decoding is several times cheaper than drawing, but knows nothing of clips, turns and masks.
  GrayImage gray = whole.strips == 1 && image.is_plain
                       ? sample_image(image.handle, page, image.pixels_per_point / scale)
                       : GrayImage{};
  const bool is_flat = std::ranges::adjacent_find(gray.pixels, std::not_equal_to{}) == gray.pixels.end();
  if (is_flat) gray = page.render_gray(image.box, scale);
  return measure_lettering(gray, scale);
}

Lettering known_lettering_of(const LoadedPage& page, const Whole& whole, KnownPictures& known) {
  if (whole.strips > 1 || !whole.image.is_plain) return lettering_of(page, whole);
  const Image& image = whole.image;
  const float pixels = image.pixels_per_point * image.pixels_per_point * image.box.area();
  const std::size_t size = FPDFImageObj_GetImageDataRaw(image.handle, nullptr, 0);
  const bool is_compressed = FPDFImageObj_GetImageFilterCount(image.handle) > 0;
  if (is_compressed && size > kPhotographBytes * pixels) return {};
  std::string data(size, 0);
  FPDFImageObj_GetImageDataRaw(image.handle, data.data(), size);
  const auto [entry, is_new] =
      known.try_emplace({std::hash<std::string>{}(data), image.box.width(), image.box.height()});
  if (is_new) entry->second = lettering_of(page, whole);
  return entry->second;
}

// `known` letters of the text layer lie on the picture, and may be the ones that it shows.
bool is_a_few_words(const Lettering& lettering, int known) {
  return lettering.letters > 2 * known &&
         lettering.purity >= (lettering.share >= kWellFilled ? kLittleElse : kNothingElse) &&
         lettering.letters >= kLeastLettersAlone &&
         (lettering.letters < kLeastLetters || lettering.phrases <= kFewLines);
}

// A pasted table or a scan is there for its words. A photograph, a logo or a chart with a few labels is not.
bool is_for_its_words(const Lettering& lettering, int known, const Box& picture, const Box& page) {
  const bool fills_page = picture.area() > kFullPage * page.area();
  const bool is_table =
      lettering.tabulated >= std::max<float>(kLeastCells, kTabulatedShare * lettering.phrases) &&
      lettering.letters >= kLeastLettersAlone;
  const bool is_in_body = page.grown(0, -kMargin * page.height()).contains(picture.center());
  return is_table || (is_in_body && is_a_few_words(lettering, known)) || lettering.letters >= kManyLetters ||
         (lettering.letters >= kLeastLetters && (fills_page || lettering.share >= kLetteredShare));
}

}  // namespace

std::vector<Unread> find_unread_art(const LoadedPage& page) {
  const Box& all = page.bounds();
  const float scale = std::min(kFinestSample, std::sqrt(kMostSamples / all.area()));
  if (measure_lettering(page.render_gray(all, scale), scale).letters < kLeastLettersAlone) return {};
  return {{Unread::Cause::drawn_letters, all}};
}

UnreadPictures find_unread_pictures(const LoadedPage& page, const Scene& scene, std::span<const Run> runs,
                                    KnownPictures& known) {
  const std::vector<Whole> wholes = join_strips(scene.images);
  if (wholes.empty()) return {};
  // With no text at all, a page is read whatever its pictures look like.
  if (runs.empty()) {
    Box all;
    for (const Whole& whole : wholes) all = unite(all, whole.image.box);
    if (std::max(all.width(), all.height()) < kLeastScanSide) return {};
    const Whole& largest =
        *std::ranges::max_element(wholes, {}, [](const Whole& w) { return w.image.box.area(); });
    return {.areas = {{Unread::Cause::scan, page.bounds(), largest.image.pixels_per_point}}};
  }
  UnreadPictures unread;
  for (const Whole& whole : wholes) {
    const Image& image = whole.image;
    if (image.box.area() < kLeastArea || image.pixels_per_point < kCoarsest ||
        is_under_text(image.box, scene, runs))
      continue;
    const Lettering lettering = known_lettering_of(page, whole, known);
    const int known_letters = letters_on(image.box, runs);
    if (is_for_its_words(lettering, known_letters, image.box, page.bounds())) {
      unread.areas.push_back({Unread::Cause::picture, image.box, image.pixels_per_point});
    } else {
      unread.has_labels |=
          lettering.letters >= (is_a_few_words(lettering, known_letters) ? kMoreThanAName : kLeastLetters);
    }
  }
  return unread;
}

}  // namespace bifolio::pdf
