// A PDF does not say where a figure is, only that curves, rectangles and pictures were painted. Marks that
// lie together form a group, and a group is a figure when it holds a picture, a chart, or art beyond the
// frames around its text. Leaving a label in the running text is a blemish, while taking a sentence out of it
// is a loss. So prose is never taken, and other words only from what a caption or an axis shows to be a
// figure, or from a diagram whose words are all short and small. A poster keeps its text.
#include "layout/figures/figures.h"

#include <algorithm>

#include "layout/compose.h"
#include "layout/figures/captioned.h"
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
constexpr std::size_t kPlotMarks = 12;   // Axes, ticks and data. A scan may show the axes alone.
constexpr int kMostCaptions = 32;

struct Found {
  Figure figure;
  BlockKind kind = BlockKind::figure;
  std::string_view rule;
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
  explicit Finder(const PageAnalysis& analysis)
      : analysis_(analysis), page_(analysis.page), text_(analysis) {}

  std::vector<FigureCandidate> find() && {
    for (const Region& region : page_.regions) add_region(region);
    const bool modelled =
        std::ranges::any_of(page_.regions, [](const Region& region) { return region.order != kNone; });
    if (!modelled && text_.em() > 0) {
      std::vector<Mark> marks = find_marks(page_, text_);
      if (is_scan()) add_captioned(marks);
      add_groups(marks, Mark::Kind::rule);
    }
    std::vector<FigureCandidate> candidates;
    candidates.reserve(found_.size());
    for (const auto& [figure, kind, rule, region] : found_)
      candidates.push_back({kind,
                            rule,
                            figure.art,
                            {std::from_range, figure.labels | std::views::transform(&Label::line)},
                            region});
    return candidates;
  }

 private:
  bool is_scan() const { return analysis_.origin == Origin::ocr; }

  // Seals and the layout model's figures are taken as they are. Other regions are only marks.
  void add_region(const Region& region) {
    using enum Region::Kind;
    if (region.kind == seal) found_.push_back({{region.box}, BlockKind::seal, "seal.ink", &region});
    if (region.order == kNone || (region.kind != figure && region.kind != chart)) return;
    Found found{{region.box},
                region.kind == chart ? BlockKind::chart : BlockKind::figure,
                "figure.predicted",
                &region};
    label(found, true, false);
    keep(std::move(found));
  }

  // Removes the marks of the figures that it finds.
  void add_captioned(std::vector<Mark>& marks) {
    const auto captions = text_.level_with(page_.frame) | std::views::filter(&Label::is_caption);
    for (const Label& caption : auto(captions) | std::views::take(kMostCaptions)) {
      const std::optional<Box> art = art_over_caption(*caption.line, marks, analysis_, text_);
      if (!art || is_mostly_text(*art)) continue;
      Found found{{*art}, BlockKind::figure, kOverCaption};
      label(found, true, true);
      take_legend(found.figure, text_);
      release_caption(found.figure);
      std::erase_if(marks, [&](const Mark& mark) { return art->contains(mark.box.center()); });
      found_.push_back(std::move(found));
    }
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
    // The fills of a scan are the shading behind words.
    const bool bars = !picture && !is_scan() && has_bars(group, text_);
    const bool sparse = group.marks.size() > 1 && text_share(group.box, false) < kPlotTextShare;
    const bool has_art = has_kind(group, Mark::Kind::drawing) || has_kind(group, Mark::Kind::picture);
    const bool may_be_figure = picture || bars || strokes > 0 ||
                               (sparse && (has_art || is_scan() || group.marks.size() >= kPlotMarks));
    if (!may_be_figure) return false;
    if (is_mostly_text(group.box)) return reject(group, "not_figure.mostly_text");

    const bool captioned = has_caption(group.box);
    Found found{{group.box},
                bars ? BlockKind::chart : BlockKind::figure,
                bars        ? "chart.bars"
                : picture   ? "figure.picture"
                : captioned ? "figure.caption"
                            : "figure.diagram"};
    label(found, captioned, !picture || has_kind(group, Mark::Kind::drawing));
    if (found.kind != BlockKind::chart && !captioned && !picture) {
      take_inner_labels(found.figure, text_);
      const bool is_ornament = !page_.frame.grown(-1, -1).contains(group.box);  // It runs off the page.
      if (strokes < kDiagramStrokes || is_ornament || !has_diagram_labels(found.figure)) {
        release_labels(found.figure, 0);
        return reject(group, is_ornament ? "not_figure.ornament" : "not_figure.frames_text");
      }
    }
    if (!picture && has_shares(found.figure, page_)) {
      found.kind = BlockKind::chart;
      found.rule = "chart.shares";
    }
    keep(std::move(found));
    return true;
  }

  bool reject(const MarkGroup& group, std::string_view rule) const {
    analysis_.trace.reject(group.box, rule);
    return false;
  }

  // Gives a chart, or a figure that is `certain`, its labels. Only a drawing or a chart has some outside it.
  void label(Found& found, bool certain, bool drawn) {
    take_inner_labels(found.figure, text_);
    const std::size_t inner = found.figure.labels.size();
    take_outer_labels(found.figure, page_, text_);
    if (has_axis(found.figure, page_)) {
      found.kind = BlockKind::chart;
      found.rule = "chart.axis";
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
    for (const Label& label : text_.inside(box))
      area += label.is_prose() || !only_prose ? label.line->box.area() : 0;
    return area / box.area();
  }

  bool is_mostly_text(const Box& box) {
    return text_share(box, false) > kTextShare ||
           text_share(box, true) > (has_caption(box) ? kCaptionedProseShare : kProseShare);
  }

  bool has_caption(const Box& box) {
    return std::ranges::any_of(
        text_.level_with(box.grown(0, kCaptionReach * text_.em())),
        [&](const Label& label) { return label.is_caption() && x_overlap(label.line->box, box) > 0; });
  }

  // Drawings that are neither a box around text nor a rounded corner or an edge of the group's own frame.
  int count_strokes(const MarkGroup& group) {
    const Box inner = group.box.grown(-text_.em(), -text_.em());
    int strokes = 0;
    for (const auto& [kind, box] : group.marks) {
      if (kind != Mark::Kind::drawing || x_overlap(box, inner) < 0 || y_overlap(box, inner) < 0) continue;
      const auto framed = [&](const Label& label) {
        return box.grown(text_.em() / 2, 0).contains(label.line->box);
      };
      if (std::ranges::none_of(text_.inside(box), framed) && ++strokes == kDiagramStrokes) break;
    }
    return strokes;
  }

  bool has_diagram_labels(const Figure& figure) const {
    const auto is_slight = [&](const Label* label) {
      return label->line->words <= kLongestLabel && label->line->size <= kLargestLabel * text_.em();
    };
    return figure.labels.empty() || (figure.art.area() < kPosterShare * page_.frame.area() &&
                                     std::ranges::all_of(figure.labels, is_slight));
  }

  const PageAnalysis& analysis_;
  const PageContent& page_;
  LabelPool text_;
  std::vector<Found> found_;
};

bool may_have_figures(const PageAnalysis& analysis) {
  const PageContent& page = analysis.page;
  return analysis.origin == Origin::ocr || !page.pictures.empty() || !page.drawings.empty() ||
         !page.regions.empty() || page.fills.size() >= kDiagramStrokes || page.rules.size() >= kPlotMarks;
}

}  // namespace

Box FigureCandidate::bounds() const {
  Box box = art;
  for (const TextLine* label : labels) box = unite(box, label->box);
  return box;
}

std::vector<FigureCandidate> propose_figures(const PageAnalysis& analysis) {
  return may_have_figures(analysis) ? Finder(analysis).find() : std::vector<FigureCandidate>{};
}

Claim claim_of(const PageAnalysis& analysis, const FigureCandidate& figure) {
  Claim claim;
  for (const TextLine* label : figure.labels) claim.runs.append_range(label->runs);
  claim.block = compose(analysis.page, claim.runs);
  claim.block.kind = figure.kind;
  claim.block.box = figure.bounds();
  if (analysis.origin == Origin::ocr) claim.block.origin = Origin::ocr;
  if (figure.region) {
    claim.block.confidence = std::min(claim.block.confidence, figure.region->confidence);
    if (figure.kind == BlockKind::seal) claim.block.text = {figure.region->text};
  }
  return claim;
}

}  // namespace bifolio::layout
