// Text that is clipped away, off the page or drawn with no ink on bare paper is hidden for certain. For the
// rest, boxes and colours can only raise a suspicion: what seems to cover a word may be translucent, and a
// gradient reports itself as white. Losing visible text is worse than keeping hidden text, so suspects are
// put to the proof. Their part of the page is drawn with them and without them, and a word that changes no
// pixel is hidden. Few pages have any suspect, and those that have none draw nothing.
#include "pdf/visibility.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

namespace bifolio::pdf {
namespace {

constexpr float kSmallestType = 0.75F;  // Points. Smaller type is a speck at any usual zoom.
constexpr float kLeastShown = 0.2F;     // Of a word's box, inside its clip.
constexpr float kCovered = 0.7F;        // Of a word's box, under one paint.
constexpr float kScanShare = 0.5F;    // A picture that lies over this much of the text is what the text says.
constexpr float kLayerShare = 0.75F;  // The rest is a stamp or a page number that was added to the scan.
constexpr float kLetteredBand = 4;   // Ems. A picture no higher than this may be of the words that lie on it.
constexpr int kInkContrast = 48;     // Grey levels.
constexpr float kProofScale = 1.5F;  // Pixels per point; a full stop still darkens one.
constexpr float kMostProofPixels = 4e6F;
constexpr int kMostStandIns = 200;  // Each is drawn by itself, and only headings are set that way.
constexpr int kVisibleChange = 8;   // Grey levels.

enum class Verdict : std::uint8_t { shown, suspect, stand_in, hidden };

// The paints of a page by horizontal band, so that a word is compared only with those near it.
class PaintIndex {
 public:
  PaintIndex(std::span<const Paint> paints, const Box& page) : band_height_(page.height() / kBands) {
    for (const Paint& paint : paints) {
      if (paint.box.empty()) continue;
      for (int band = band_of(paint.box.top); band <= band_of(paint.box.bottom); ++band)
        bands_[band].push_back(&paint);
    }
  }

  // In the order in which they are painted.
  std::span<const Paint* const> near(Point point) const { return bands_[band_of(point.y)]; }

 private:
  static constexpr int kBands = 64;

  int band_of(float y) const { return static_cast<int>(std::clamp(y / band_height_, 0.F, kBands - 1.F)); }

  float band_height_;
  std::array<std::vector<const Paint*>, kBands> bands_;
};

class Judge {
 public:
  Judge(const Scene& scene, const Box& page) : scene_(scene), paints_(scene.paints, page) {}

  Verdict judge(const Word& word) {
    const TextObject& text = scene_.texts[word.glyphs.front().object];
    const Box& box = word.run.box;
    const Box& last_clip = scene_.texts[word.glyphs.back().object].clip;
    if (text.size < kSmallestType || (!shows(box, text.clip) && !shows(box, last_clip)))
      return Verdict::hidden;

    const Paint *below = nullptr, *above = nullptr;
    bool on_picture = false;
    const Point center = box.center();
    for (const Paint* paint : paints_.near(center)) {
      if (!paint->box.contains(center)) continue;
      on_picture |=
          paint->kind == Paint::Kind::picture || (paint->kind == Paint::Kind::shape && text.invisible);
      if (paint->order < text.order) {
        below = paint;
      } else if (paint->opaque && share_inside(box, paint->box) > kCovered && !is_scan(*paint)) {
        above = paint;
      }
    }
    if (text.invisible) {
      const auto is_under = [&](const Outline& letter) { return box.contains(letter.box.center()); };
      if (scene_.has_ocr_layer && (on_picture || std::ranges::any_of(scene_.outlines, is_under)))
        return Verdict::shown;
      return below && below->box.height() < kLetteredBand * text.size ? Verdict::stand_in : Verdict::hidden;
    }
    const bool blends_in =
        below ? may_match(*below, text.color) : look_alike(kWhite, text.color) && !on_picture;
    return above || blends_in || text.marks.layer != 0 ? Verdict::suspect : Verdict::shown;
  }

 private:
  static bool shows(const Box& box, const Box& clip) {
    return clip.contains(box) || (!clip.empty() && share_inside(box, clip) >= kLeastShown);
  }

  static bool may_match(const Paint& paint, std::uint32_t color) {
    return paint.kind == Paint::Kind::picture ? paint.may_be_even : look_alike(paint.color, color);
  }

  // OCR software often puts its text under the scan. A watermark over the whole text passes here too.
  bool is_scan(const Paint& paint) {
    if (paint.kind != Paint::Kind::picture) return false;
    const auto [entry, is_new] = scans_.try_emplace(&paint);
    if (is_new) {
      const auto is_under = [&](const TextObject& text) {
        return text.order < paint.order && paint.box.contains(text.box.center());
      };
      entry->second = std::ranges::count_if(scene_.texts, is_under) > kScanShare * scene_.texts.size();
    }
    return entry->second;
  }

  const Scene& scene_;
  PaintIndex paints_;
  std::unordered_map<const Paint*, bool> scans_;
};

void switch_suspects(std::span<const Word* const> suspects, const Scene& scene, bool active) {
  for (const Word* word : suspects) {
    for (const Glyph& glyph : word->glyphs) {
      const TextObject& text = scene.texts[glyph.object];
      FPDFPageObj_SetIsActive(text.handle, active);
      if (text.twin) FPDFPageObj_SetIsActive(text.twin, active);
    }
  }
}

bool differ(const GrayImage& a, const GrayImage& b, const Box& pixels) {
  const Box inside = intersect(pixels, {0, 0, static_cast<float>(a.width), static_cast<float>(a.height)});
  if (inside.empty()) return false;
  for (auto y = static_cast<std::size_t>(inside.top); y < inside.bottom; ++y)
    for (auto x = static_cast<std::size_t>(inside.left); x < inside.right; ++x)
      if (std::abs(a.pixels[y * a.width + x] - b.pixels[y * a.width + x]) >= kVisibleChange) return true;
  return false;
}

float proof_scale(const Box& area) {
  return std::min(kProofScale, std::sqrt(kMostProofPixels / area.area()));
}

// The suspects that make no difference to the page.
std::vector<const Word*> prove_hidden(std::span<const Word* const> suspects, const Scene& scene,
                                      const LoadedPage& page) {
  if (suspects.empty()) return {};
  Box area;
  for (const Word* word : suspects) area = unite(area, word->run.box);
  area = intersect(area.grown(1, 1), page.bounds());
  if (area.empty()) return {};
  const float scale = proof_scale(area);
  const GrayImage with = page.render_gray(area, scale, scene.has_covers);
  switch_suspects(suspects, scene, false);
  const GrayImage without = page.render_gray(area, scale, scene.has_covers);
  switch_suspects(suspects, scene, true);
  const float x_scale = with.width / area.width(), y_scale = with.height / area.height();
  const Transform to_pixels{x_scale, 0, 0, y_scale, -area.left * x_scale, -area.top * y_scale};
  std::vector<const Word*> hidden;
  for (const Word* word : suspects)
    if (!differ(with, without, to_pixels(word->run.box))) hidden.push_back(word);
  return hidden;
}

// Browsers print text with a gradient or a filter as a picture, and lay the words on it unseen.
bool shows_ink(const Word& word, const LoadedPage& page) {
  const Box area = intersect(word.run.box, page.bounds());
  if (area.empty()) return false;
  const auto [darkest, lightest] = std::ranges::minmax(page.render_gray(area, kProofScale).pixels);
  return lightest - darkest >= kInkContrast;
}

}  // namespace

bool has_ocr_layer(std::span<const Glyph> glyphs, const Scene& scene) {
  const auto invisible =
      std::ranges::count_if(glyphs, [&](const Glyph& glyph) { return scene.texts[glyph.object].invisible; });
  return invisible > kLayerShare * glyphs.size();
}

bool leaves_ink(pdfium::Object* object, const Box& area, const LoadedPage& page) {
  const Box shown = intersect(area.grown(1, 1), page.bounds());
  if (shown.empty()) return false;
  const GrayImage with = page.render_gray(shown, proof_scale(shown));
  FPDFPageObj_SetIsActive(object, false);
  const GrayImage without = page.render_gray(shown, proof_scale(shown));
  FPDFPageObj_SetIsActive(object, true);
  return differ(with, without, {0, 0, INFINITY, INFINITY});
}

int drop_hidden_words(std::vector<Word>& words, const Scene& scene, const LoadedPage& page) {
  Judge judge(scene, page.bounds());
  std::vector<bool> hidden(words.size());
  // Layers are tried apart, since one that is off often has its words where another shows its own.
  std::map<std::uint32_t, std::vector<const Word*>> suspects;
  int stand_ins = 0;
  for (const auto& [index, word] : std::views::enumerate(words)) {
    const Verdict verdict = judge.judge(word);
    if (verdict == Verdict::suspect)
      suspects[scene.texts[word.glyphs.front().object].marks.layer].push_back(&word);
    if (verdict == Verdict::stand_in) hidden[index] = ++stand_ins > kMostStandIns || !shows_ink(word, page);
    if (verdict == Verdict::hidden) hidden[index] = true;
  }
  for (const auto& layer : suspects | std::views::values)
    for (const Word* word : prove_hidden(layer, scene, page)) hidden[word - words.data()] = true;
  int count = 0;
  for (std::size_t i = 0; i < words.size(); ++i)
    count += hidden[i] && (i == 0 || !hidden[i - 1] || words[i].run.space_before);
  if (count > 0) erase_words(words, hidden);
  return count;
}

void part_at_clips(std::span<Glyph> glyphs, const Scene& scene) {
  for (std::size_t i = 1; i < glyphs.size(); ++i) {
    if (glyphs[i].object == glyphs[i - 1].object) continue;
    const TextObject &text = scene.texts[glyphs[i - 1].object], &next = scene.texts[glyphs[i].object];
    glyphs[i].spaced |= text.box.right > text.clip.right && next.clip.right > text.clip.right &&
                        next.origin.x >= text.clip.right;
  }
}

void trim_clipped_words(std::span<Word> words, const Scene& scene) {
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    Run &run = words[i].run, &next = words[i + 1].run;
    const TextObject& text = scene.texts[words[i].glyphs.back().object];
    const float edge = text.clip.right;
    if (text.box.right <= edge || edge <= run.box.left || next.box.left < edge) continue;
    run.box.right = std::min(run.box.right, edge);
    next.space_before = true;  // The words between them may have been hidden.
  }
}

}  // namespace bifolio::pdf
