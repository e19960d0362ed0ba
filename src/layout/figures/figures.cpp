// A PDF does not say where a figure is, only that curves, rectangles and pictures were painted. Marks that
// lie together form a group, and a group is a figure when it holds a picture, a set of bars, or art beyond
// the frames around its text. Leaving a label in the running text is a blemish, while taking a sentence out
// of it is a loss, so prose is never taken and every doubt is settled against the figure.
#include "layout/figures/figures.h"

#include <algorithm>
#include <cmath>

#include "layout/compose.h"
#include "layout/figures/labels.h"
#include "layout/figures/marks.h"

namespace bifolio::layout {
namespace {

constexpr float kSmallestSide = 2.5f;  // Ems. Anything less is an icon, a bullet or an ornament.
constexpr float kStripHeight = 1.2f;   // Ems. A wide picture this low can still be a formula or a signature.
constexpr float kStripWidth = 6;
constexpr float kProseShare = 0.08f;  // Of a figure's area, for a title or a note inside it.
constexpr float kTextShare = 0.4f;    // Of a figure's area, for all its words.
constexpr float kCaptionReach = 5;    // Ems, which leaves room for the labels of an axis.
constexpr int kDiagramStrokes = 3;    // Curves and arrowheads that frame nothing.
constexpr int kBars = 3;
constexpr std::size_t kFewMarks = 6;  // Fewer straight marks than this draw nothing but a frame.

bool has_kind(const MarkGroup& group, Mark::Kind kind) {
  return std::ranges::contains(group.marks, kind, &Mark::kind);
}

// Equally thick rectangles that stand apart on one base and differ in length.
bool has_bars(const MarkGroup& group, PageText& text) {
  for (const bool upright : {true, false}) {
    std::vector<std::array<long, 3>> bars;  // Base, thickness and length, in quarters of an em.
    const auto quarters = [&](float length) { return std::lround(4 * length / text.em()); };
    for (const auto& [kind, box] : group.marks) {
      if (kind != Mark::Kind::fill) continue;
      const auto holds_words = [&](const Phrase& phrase) {
        return phrase.line.box.width() > box.width() / 2;
      };
      if (!upright && std::ranges::any_of(text.inside(box), holds_words)) continue;
      bars.push_back(upright ? std::array{quarters(box.bottom), quarters(box.width()), quarters(box.height())}
                             : std::array{quarters(box.left), quarters(box.height()), quarters(box.width())});
    }
    std::ranges::sort(bars);
    bars.erase(std::ranges::unique(bars).begin(), bars.end());
    for (std::size_t i = kBars - 1; i < bars.size(); ++i) {
      const auto& first = bars[i + 1 - kBars];
      if (first[0] == bars[i][0] && first[1] == bars[i][1]) return true;
    }
  }
  return false;
}

// Drawings that are neither a box around text nor a rounded corner or an edge of the group's own frame.
bool has_free_art(const MarkGroup& group, PageText& text) {
  const Box inner = group.box.grown(-text.em(), -text.em());
  int strokes = 0;
  for (const auto& [kind, box] : group.marks) {
    if (kind != Mark::Kind::drawing || intersect(box, inner).width() < 0 ||
        intersect(box, inner).height() < 0)
      continue;
    const auto framed = [&](const Phrase& phrase) { return share_inside(phrase.line.box, box) > 0.8f; };
    if (std::ranges::none_of(text.inside(box), framed) && ++strokes >= kDiagramStrokes) return true;
  }
  return false;
}

bool has_caption(const Box& box, PageText& text) {
  return std::ranges::any_of(
      text.level_with(box.grown(0, kCaptionReach * text.em())),
      [&](const Phrase& phrase) { return phrase.caption && x_overlap(phrase.line.box, box) > 0; });
}

class Finder {
 public:
  Finder(const PageContent& page, RunIds runs) : page_(page), text_(page, runs) {}

  std::vector<Claim> find(std::span<const Claim> tables) && {
    for (const Region& region : page_.regions) add_region(region, tables);
    if (std::ranges::none_of(page_.runs, is_scanned) && text_.em() > 0)
      add_groups(find_marks(page_, text_, tables), Mark::Kind::rule);
    for (Found& found : found_)
      if (found.drawn) take_outer_labels(found.figure, page_, text_);
    std::vector<Claim> claims;
    for (const Found& found : found_) claims.push_back(claim_of(found));
    return claims;
  }

 private:
  struct Found {
    Figure figure;
    BlockKind kind = BlockKind::figure;
    bool drawn = false;  // Its labels are text of the page, so some may lie outside its marks.
    const Region* region = nullptr;
  };

  void add_region(const Region& region, std::span<const Claim> tables) {
    if (region.kind == Region::Kind::seal) found_.push_back({{region.box}, BlockKind::seal, false, &region});
    if (region.kind != Region::Kind::figure && region.kind != Region::Kind::chart) return;
    const auto covers = [&](const Claim& table) { return share_inside(region.box, table.block.box) > 0.7f; };
    if (std::ranges::any_of(tables, covers)) return;
    const bool chart = region.kind == Region::Kind::chart;
    found_.push_back({{region.box}, chart ? BlockKind::chart : BlockKind::figure, true, &region});
    take_inner_labels(found_.back().figure, text_);
  }

  // A frame or a column rule can tie a figure to the prose around it. Such a group is taken apart, and tried
  // again without its weakest kind of mark.
  void add_groups(std::span<const Mark> marks, Mark::Kind weakest) {
    for (MarkGroup& group : group_marks(marks, text_.em())) {
      if (!is_large_enough(group)) continue;
      float prose = 0, words = 0;
      for (const Phrase& phrase : text_.inside(group.box)) {
        words += phrase.line.box.area();
        prose += phrase.prose * phrase.line.box.area();
      }
      if (prose <= kProseShare * group.box.area() && words <= kTextShare * group.box.area() &&
          add_group(group, words > 0))
        continue;
      if (weakest == Mark::Kind::picture) continue;
      std::erase_if(group.marks, [&](const Mark& mark) { return mark.kind == weakest; });
      add_groups(group.marks, static_cast<Mark::Kind>(std::to_underlying(weakest) - 1));
    }
  }

  bool is_large_enough(const MarkGroup& group) const {
    const float width = group.box.width() / text_.em(), height = group.box.height() / text_.em();
    return std::min(width, height) >= kSmallestSide ||
           (height >= kStripHeight && width >= kStripWidth && has_kind(group, Mark::Kind::picture));
  }

  bool add_group(const MarkGroup& group, bool has_words) {
    float pictured = 0;
    for (const Mark& mark : group.marks) pictured += mark.kind == Mark::Kind::picture ? mark.box.area() : 0;
    const bool picture = pictured > group.box.area() / 2;
    const bool bars = !picture && has_bars(group, text_);
    const bool captioned = has_caption(group.box, text_);
    const bool drawn = bars || has_free_art(group, text_) ||
                       (captioned && !picture && group.marks.size() >= kFewMarks &&
                        (has_kind(group, Mark::Kind::drawing) || pictured > 0));
    if (!picture && !drawn) return false;
    found_.push_back({{group.box}, bars ? BlockKind::chart : BlockKind::figure, drawn && !picture});
    // Words over a bare photograph were put there to be read.
    if (has_words && (drawn || captioned)) take_inner_labels(found_.back().figure, text_);
    return true;
  }

  Claim claim_of(const Found& found) const {
    Claim claim;
    for (const Phrase* label : found.figure.labels)
      claim.runs.insert(claim.runs.end(), label->line.runs.begin(), label->line.runs.end());
    claim.block = compose(page_, claim.runs);
    claim.block.kind = has_scale(found.figure, page_) ? BlockKind::chart : found.kind;
    claim.block.box = found.figure.box;
    if (found.region) {
      claim.block.origin = Origin::ocr;
      claim.block.confidence = std::min(claim.block.confidence, found.region->confidence);
      if (found.kind == BlockKind::seal) claim.block.text = {found.region->text};
    }
    return claim;
  }

  const PageContent& page_;
  PageText text_;
  std::vector<Found> found_;
};

}  // namespace

std::vector<Claim> find_figures(const PageContent& page, RunIds runs, std::span<const Claim> tables) {
  if (page.pictures.empty() && page.drawings.empty() && page.regions.empty() && page.fills.size() < kBars)
    return {};
  return Finder(page, runs).find(tables);
}

}  // namespace bifolio::layout
