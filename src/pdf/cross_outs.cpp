// A stroke that cancels words reaches from their one end to the other, and runs through letters for much of
// its way. The lines of a chart or a diagram cross a label only in passing, the diagonal of a table's corner
// runs between its labels, and a ring goes round its words.
#include "pdf/cross_outs.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "pdf/visibility.h"

namespace bifolio::pdf {
namespace {

// In ems.
constexpr float kLetterHeight = 0.6F, kLetterMiddle = 0.3F;
constexpr float kOvershoot = 1;   // By which a stroke passes its words, or falls short of a line.
constexpr float kRaggedEdge = 3;  // The same, for the lines of a passage.

constexpr int kFewestLetters = 2;
constexpr float kLeastTouched = 0.4F;  // Of the letters of one line.
constexpr float kLeastFilled = 0.25F;  // Of the bounds of a passage, by its type.
constexpr int kFewestInPassage = 30;   // Letters.

enum class Verdict : std::uint8_t { none, unclear, struck };

bool meets(Point from, Point to, const Box& box) {
  const auto [left, right] = std::minmax(from.x, to.x);
  const auto [top, bottom] = std::minmax(from.y, to.y);
  if (right < box.left || left > box.right || bottom < box.top || top > box.bottom) return false;
  const auto is_above = [&](Point p) {
    return (to.x - from.x) * (p.y - from.y) < (to.y - from.y) * (p.x - from.x);
  };
  return std::ranges::count_if(corners(box), is_above) % 4 != 0;
}

// A stroke and the glyphs within its bounds, in the frame of their lines.
class Crossing {
 public:
  Crossing(const Stroke& stroke, const Glyph& first, const Scene& scene)
      : stroke_(stroke),
        scene_(scene),
        axis_(first.axis),
        em_(scene.texts[first.object].size),
        bounds_(page_to_line(axis_)(stroke.box)) {}

  // `text` is the glyphs of one object.
  void add(std::span<Glyph> text) {
    const float middle = text.front().baseline - kLetterMiddle * em_;
    if (text.front().axis != axis_ || middle < bounds_.top - em_ / 4 || middle > bounds_.bottom + em_ / 4)
      return;
    for (Glyph& glyph : text) {
      const float x = glyph.box.center().x, beyond = std::max(bounds_.left - x, x - bounds_.right);
      if (beyond <= 0) {
        add_inside(glyph);
      } else if (beyond < kOvershoot * em_) {
        fringe_.push_back(&glyph);
      } else {
        is_cut_ |= beyond < 2 * kOvershoot * em_;
      }
    }
  }

  Verdict judge() const {
    if (letters_ < kFewestLetters || touched_ < kFewestLetters || is_ring()) return Verdict::none;
    const float past_ends = std::max(words_.left - bounds_.left, bounds_.right - words_.right) / em_;
    const float past_lines = std::max(words_.top - bounds_.top, bounds_.bottom - words_.bottom) / em_;
    if (is_one_line())
      return std::max(past_ends, past_lines) <= kOvershoot && touched_ >= kLeastTouched * letters_
                 ? Verdict::struck
                 : Verdict::none;
    if (letters_ < kFewestInPassage || filled_ < kLeastFilled * bounds_.area()) return Verdict::none;
    const bool fits = !is_cut_ && past_ends <= kRaggedEdge && past_lines <= 2 * kOvershoot;
    return fits && is_straight() ? Verdict::struck : Verdict::unclear;
  }

  void strike() const {
    for (Glyph* glyph : inside_) glyph->struck = true;
    if (is_one_line()) return;
    for (Glyph* glyph : fringe_) glyph->struck = true;
  }

 private:
  Box body_of(const Glyph& glyph) const {
    return {glyph.box.left, glyph.baseline - kLetterHeight * em_, glyph.box.right, glyph.baseline};
  }

  bool touches(const Box& body) const {
    const Box shown = line_to_page(axis_)(body);
    for (std::size_t i = 1; i < stroke_.points.size(); ++i)
      if (meets(stroke_.points[i - 1], stroke_.points[i], shown)) return true;
    return false;
  }

  void add_inside(Glyph& glyph) {
    inside_.push_back(&glyph);
    words_ = unite(words_, body_of(glyph));
    const TextObject& text = scene_.texts[glyph.object];
    if (glyph.continues || text.order > stroke_.order || scene_.typefaces[text.typeface].font.math) return;
    filled_ += glyph.box.width() * em_;
    if (!is_letter(glyph.code) && !is_digit(glyph.code)) return;
    ++letters_;
    touched_ += touches(body_of(glyph));
  }

  bool is_one_line() const { return words_.height() < (kLetterHeight + kLetterMiddle) * em_; }
  bool is_ring() const { return !touches(bounds_.grown(-bounds_.width() / 3, -bounds_.height() / 3)); }

  bool is_straight() const {
    const Point from = stroke_.points.front(), to = stroke_.points.back();
    return std::hypot(to.x - from.x, to.y - from.y) > std::hypot(bounds_.width(), bounds_.height()) - em_;
  }

  const Stroke& stroke_;
  const Scene& scene_;
  Point axis_;
  float em_;
  Box bounds_, words_;
  std::vector<Glyph*> inside_, fringe_;
  int letters_ = 0, touched_ = 0;
  float filled_ = 0;
  bool is_cut_ = false;  // Its lines go on beyond the stroke.
};

Verdict cross_out(const Stroke& stroke, std::span<const std::span<Glyph>> texts, const Scene& scene,
                  const LoadedPage& page) {
  const auto lies_within = [&](float ems) {
    return [&, ems](std::span<Glyph> glyphs) {
      const TextObject& text = scene.texts[glyphs.front().object];
      return !intersect(text.box.grown(ems * text.size, ems * text.size), stroke.box).empty();
    };
  };
  const auto first = std::ranges::find_if(texts, lies_within(0));
  if (first == texts.end()) return Verdict::none;
  Crossing crossing(stroke, first->front(), scene);
  for (const std::span<Glyph> text : texts | std::views::filter(lies_within(2 * kOvershoot)))
    crossing.add(text);
  const Verdict verdict = crossing.judge();
  if (verdict != Verdict::none && stroke.handle && !leaves_ink(stroke.handle, stroke.box, page))
    return Verdict::none;
  if (verdict == Verdict::struck) crossing.strike();
  return verdict;
}

}  // namespace

bool find_cross_outs(std::span<Glyph> glyphs, Scene& scene, const LoadedPage& page,
                     std::span<const Stroke> drawn) {
  std::span<const Stroke> painted = scene.slashes;
  if (painted.size() > kMostSlashes) painted = {};
  if (painted.empty() && drawn.empty()) return false;
  const auto share_object = [](const Glyph& a, const Glyph& b) { return a.object == b.object; };
  const std::vector<std::span<Glyph>> texts(std::from_range, glyphs | std::views::chunk_by(share_object));
  bool is_unclear = false;
  for (const Stroke& stroke : std::array{painted, drawn} | std::views::join) {
    const Verdict verdict = cross_out(stroke, texts, scene, page);
    is_unclear |= verdict == Verdict::unclear;
    if (verdict != Verdict::none)
      std::erase_if(scene.drawings, [&](const Box& art) { return share_inside(art, stroke.box) > 0.5F; });
  }
  return is_unclear;
}

}  // namespace bifolio::pdf
