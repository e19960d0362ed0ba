// A PDF does not say where a figure is, only that curves, rectangles and pictures were painted. Marks that
// lie together form a group, and a group is a figure when it holds a picture, a chart, or art beyond the
// frames around its text. Leaving a label in the running text is a blemish, while taking a sentence out of it
// is a loss. So prose is never taken, and other words only from what a caption or an axis shows to be a
// figure, or from a diagram whose words are all short and small. A poster keeps its text.
#include "layout/figures/figures.h"

#include <algorithm>

#include "layout/compose.h"
#include "layout/figures/charts.h"

namespace bifolio::layout {
namespace {

constexpr float kSmallestSide = 2.5f;  // Ems. Anything less is an icon, a bullet or an ornament.
constexpr float kStripHeight = 1.2f;   // Ems. A wide picture this low can still be a formula or a signature.
constexpr float kStripWidth = 6;
constexpr float kProseShare = 0.08f;  // Of a figure's area, for a title or a note inside it;
constexpr float kCaptionedProseShare = 0.2f;
constexpr float kTextShare = 0.4f;       // and for all its words.
constexpr float kPlotTextShare = 0.15f;  // Less where only rules and numbers suggest a chart, as in a table.
constexpr float kCaptionReach = 5;       // Ems, which leaves room for the labels of an axis.
constexpr float kLargestLabel = 1.25f;   // Ems.
constexpr int kLongestLabel = 6;         // Words.
constexpr float kPosterShare = 0.5f;     // Of the page. Art this large may be what the page is written on.
constexpr int kDiagramStrokes = 3;       // Curves and arrowheads that frame nothing.
constexpr std::size_t kPlotMarks = 12;   // Axes, ticks and data.

struct Found {
  Figure figure;
  BlockKind kind = BlockKind::figure;
  const Region* region = nullptr;
};

bool has_kind(const MarkGroup& group, Mark::Kind kind) {
  return std::ranges::contains(group.marks, kind, &Mark::kind);
}

bool is_picture(const MarkGroup& group) {
  float area = 0;
  for (const Mark& mark : group.marks) area += mark.kind == Mark::Kind::picture ? mark.box.area() : 0;
  return area > group.box.area() / 2;
}

class Finder {
 public:
  Finder(const PageContent& page, RunIds runs)
      : page_(page),
        text_(page, runs),
        scanned_(!page.regions.empty() || (!runs.empty() && std::ranges::all_of(page.runs, is_scanned))) {}

  std::vector<Claim> find(std::span<const Claim> tables) && {
    for (const Region& region : page_.regions) add_region(region, tables);
    const bool modelled =
        std::ranges::any_of(page_.regions, [](const Region& region) { return region.order != kNone; });
    if (!modelled && text_.em() > 0) add_groups(find_marks(page_, text_, tables), Mark::Kind::rule);
    std::vector<Claim> claims;
    claims.reserve(found_.size());
    for (const Found& found : found_) claims.push_back(claim_of(found));
    return claims;
  }

 private:
  // Seals and the layout model's figures are taken as they are. Other regions are only marks.
  void add_region(const Region& region, std::span<const Claim> tables) {
    using enum Region::Kind;
    if (region.kind == seal) found_.push_back({{region.box}, BlockKind::seal, &region});
    if (region.order == kNone || (region.kind != figure && region.kind != chart)) return;
    const auto covers = [&](const Claim& table) { return share_inside(region.box, table.block.box) > 0.5f; };
    if (std::ranges::any_of(tables, covers)) return;
    Found found{{region.box}, region.kind == chart ? BlockKind::chart : BlockKind::figure, &region};
    label(found, true, false);
    keep(std::move(found));
  }

  // A frame or a column rule can tie a figure to the prose around it. Such a group is taken apart, and tried
  // again without its weakest kind of mark.
  void add_groups(std::span<const Mark> marks, Mark::Kind weakest) {
    for (MarkGroup& group : group_marks(marks, text_.em())) {
      if (!is_large_enough(group) || add_group(group) || weakest == Mark::Kind::picture) continue;
      std::erase_if(group.marks, [&](const Mark& mark) { return mark.kind == weakest; });
      add_groups(group.marks, static_cast<Mark::Kind>(std::to_underlying(weakest) - 1));
    }
  }

  bool add_group(const MarkGroup& group) {
    const bool picture = is_picture(group);
    const int strokes = picture ? 0 : count_strokes(group);
    const bool bars = !picture && !scanned_ && has_bars(group, text_);
    const bool sparse = group.marks.size() > 1 && text_share(group.box, false) < kPlotTextShare;
    const bool has_art = has_kind(group, Mark::Kind::drawing) || has_kind(group, Mark::Kind::picture);
    const bool may_be_figure =
        picture || bars || strokes > 0 || (sparse && (has_art || group.marks.size() >= kPlotMarks));
    if (!may_be_figure || is_mostly_text(group.box)) return false;

    const bool captioned = has_caption(group.box);
    Found found{{group.box}, bars ? BlockKind::chart : BlockKind::figure};
    label(found, captioned, !picture || has_kind(group, Mark::Kind::drawing));
    if (found.kind != BlockKind::chart && !captioned && !picture) {
      take_inner_labels(found.figure, text_);
      const bool is_ornament = !page_.frame.grown(-1, -1).contains(group.box);  // It runs off the page.
      if (strokes < kDiagramStrokes || is_ornament || !has_diagram_labels(found.figure)) {
        release_labels(found.figure, 0);
        return false;
      }
    }
    if (!picture && has_shares(found.figure, page_)) found.kind = BlockKind::chart;
    keep(std::move(found));
    return true;
  }

  // Gives a chart, or a figure that is `certain`, its labels. Only a drawing or a chart has some outside it.
  void label(Found& found, bool certain, bool drawn) {
    take_inner_labels(found.figure, text_);
    const std::size_t inner = found.figure.labels.size();
    take_outer_labels(found.figure, page_, text_);
    if (has_axis(found.figure, page_)) {
      found.kind = BlockKind::chart;
      take_legend(found.figure, text_);
    }
    if (found.kind != BlockKind::chart && !(certain && drawn))
      release_labels(found.figure, certain ? inner : 0);
  }

  // Panels whose labels reach into each other are one figure.
  void keep(Found found) {
    const Box bounds = found.figure.bounds();
    const auto apart = [&](const Found& other) {
      return other.kind == BlockKind::seal || intersect(other.figure.bounds(), bounds).empty();
    };
    const auto touched = std::ranges::stable_partition(
        found.figure.labels.empty() ? found_.end() : found_.begin(), found_.end(), apart);
    for (const Found& other : touched) {
      found.figure.art = unite(found.figure.art, other.figure.art);
      found.figure.labels.append_range(other.figure.labels);
      if (other.kind == BlockKind::chart) found.kind = BlockKind::chart;
    }
    found_.erase(touched.begin(), touched.end());
    found_.push_back(std::move(found));
  }

  bool is_large_enough(const MarkGroup& group) const {
    const float width = group.box.width() / text_.em(), height = group.box.height() / text_.em();
    return std::min(width, height) >= kSmallestSide ||
           (height >= kStripHeight && width >= kStripWidth && has_kind(group, Mark::Kind::picture));
  }

  float text_share(const Box& box, bool only_prose) {
    float area = 0;
    for (const Phrase& phrase : text_.inside(box))
      area += phrase.prose || !only_prose ? phrase.line.box.area() : 0;
    return area / box.area();
  }

  bool is_mostly_text(const Box& box) {
    return text_share(box, false) > kTextShare ||
           text_share(box, true) > (has_caption(box) ? kCaptionedProseShare : kProseShare);
  }

  bool has_caption(const Box& box) {
    return std::ranges::any_of(
        text_.level_with(box.grown(0, kCaptionReach * text_.em())),
        [&](const Phrase& phrase) { return phrase.caption && x_overlap(phrase.line.box, box) > 0; });
  }

  // Drawings that are neither a box around text nor a rounded corner or an edge of the group's own frame.
  int count_strokes(const MarkGroup& group) {
    const Box inner = group.box.grown(-text_.em(), -text_.em());
    int strokes = 0;
    for (const auto& [kind, box] : group.marks) {
      if (kind != Mark::Kind::drawing || x_overlap(box, inner) < 0 || y_overlap(box, inner) < 0) continue;
      const auto framed = [&](const Phrase& phrase) {
        return box.grown(text_.em() / 2, 0).contains(phrase.line.box);
      };
      if (std::ranges::none_of(text_.inside(box), framed) && ++strokes == kDiagramStrokes) break;
    }
    return strokes;
  }

  bool has_diagram_labels(const Figure& figure) const {
    const auto is_slight = [&](const Phrase* label) {
      return label->words <= kLongestLabel && label->line.size <= kLargestLabel * text_.em();
    };
    return figure.labels.empty() || (figure.art.area() < kPosterShare * page_.frame.area() &&
                                     std::ranges::all_of(figure.labels, is_slight));
  }

  Claim claim_of(const Found& found) const {
    Claim claim;
    for (const Phrase* label : found.figure.labels) claim.runs.append_range(label->line.runs);
    claim.block = compose(page_, claim.runs);
    claim.block.kind = found.kind;
    claim.block.box = found.figure.bounds();
    if (scanned_) claim.block.origin = Origin::ocr;
    if (found.region) {
      claim.block.confidence = std::min(claim.block.confidence, found.region->confidence);
      if (found.kind == BlockKind::seal) claim.block.text = {found.region->text};
    }
    return claim;
  }

  const PageContent& page_;
  PageText text_;
  bool scanned_;  // Then the fills are the shading behind words, and never bars.
  std::vector<Found> found_;
};

// Whether enough is drawn outside the tables to be worth reading the text for.
bool may_have_figures(const PageContent& page, std::span<const Claim> tables) {
  if (!page.pictures.empty() || !page.drawings.empty() || !page.regions.empty()) return true;

  const auto is_free = [&](const Box& box) {
    return std::ranges::none_of(tables,
                                [&](const Claim& table) { return table.block.box.contains(box.center()); });
  };
  return std::ranges::count_if(page.fills, is_free, &Fill::box) >= kDiagramStrokes ||
         std::ranges::count_if(page.rules, is_free) >= static_cast<long>(kPlotMarks);
}

}  // namespace

std::vector<Claim> find_figures(const PageContent& page, RunIds runs, std::span<const Claim> tables) {
  return may_have_figures(page, tables) ? Finder(page, runs).find(tables) : std::vector<Claim>{};
}

}  // namespace bifolio::layout
