#include "layout/figures/marks.h"

#include <algorithm>
#include <cmath>

namespace bifolio::layout {
namespace {

constexpr float kPageShare = 0.7f;    // A mark that covers this much of a page with text is its background.
constexpr float kProseShare = 0.06f;  // Of a mark's area: more than a chart's title or note takes.
constexpr float kScanShare = 0.75f;
constexpr float kBannerHeight = 4;         // Sizes of the text on it. No lower picture has labels.
constexpr float kArtReach = 0.5f;          // Ems. Twice this is less than a gutter.
constexpr float kRuleReach = 0.1f;         // Ems. A rule belongs to a figure only where it touches it.
constexpr std::size_t kMostPanels = 5000;  // More drawings than this are data, and too many to test each.
constexpr int kMostSweeps = 6;
constexpr std::size_t kMostOpenGroups = 256;  // More than fit side by side at any legible size.
constexpr std::uint32_t kWhite = 0xFFFFFF;

bool is_finite(const Box& box) { return std::isfinite(box.left + box.top + box.right + box.bottom); }

bool is_ground(const PageContent& page, LabelPool& text, const Mark& mark) {
  if (mark.box.height() < text.em() / 2 || mark.box.width() < 2 * text.em()) return false;
  const bool page_sized = mark.box.area() > kPageShare * page.frame.area();
  float prose = 0;
  for (const Label& label : text.inside(mark.box)) {
    if (page_sized ||
        (mark.kind == Mark::Kind::picture && mark.box.height() < kBannerHeight * label.line->size))
      return true;
    if (label.is_prose()) prose += intersect(label.line->box, mark.box).area();
    if (prose > kProseShare * mark.box.area()) return true;
  }
  return false;
}

// A scan is the page itself, not a figure on it.
bool is_scan(const PageContent& page, const Box& box, float em) {
  return std::ranges::any_of(page.unread, [&](const Unread& unread) {
    return unread.cause == Unread::Cause::scan &&
           share_inside(box, unread.box.grown(em / 2, em / 2)) > kScanShare;
  });
}

bool touch(const Box& a, const Box& b) { return x_overlap(a, b) >= 0 && y_overlap(a, b) >= 0; }

void absorb(MarkGroup& group, MarkGroup& other) {
  if (other.marks.size() > group.marks.size()) group.marks.swap(other.marks);
  group.marks.insert(group.marks.end(), other.marks.begin(), other.marks.end());
  group.box = unite(group.box, other.box);
  group.reach = unite(group.reach, other.reach);
}

// Going down the page, only the few groups that reach this far can take in another.
std::vector<MarkGroup> sweep(std::vector<MarkGroup> groups) {
  std::ranges::sort(groups, {}, [](const MarkGroup& group) { return group.reach.top; });
  std::vector<MarkGroup> open, closed;
  for (MarkGroup& group : groups) {
    const float top = group.reach.top;
    for (std::size_t i = open.size(); i-- > 0;) {
      if (touch(open[i].reach, group.reach))
        absorb(group, open[i]);
      else if (open[i].reach.bottom < top || open.size() > kMostOpenGroups)
        closed.push_back(std::move(open[i]));
      else
        continue;
      open.erase(open.begin() + i);
    }
    open.push_back(std::move(group));
  }
  std::ranges::move(open, std::back_inserter(closed));
  return closed;
}

}  // namespace

std::vector<Mark> find_marks(const PageContent& page, LabelPool& text) {
  std::vector<Mark> marks;
  const auto add = [&](Mark::Kind kind, const Box& box) {
    if (!is_finite(box) || !touch(box, page.frame)) return;
    const Mark mark{kind, intersect(box, page.frame)};
    if (is_scan(page, mark.box, text.em())) return;
    const bool is_data = kind == Mark::Kind::drawing && page.drawings.size() > kMostPanels;
    if (is_data || !is_ground(page, text, mark)) marks.push_back(mark);
  };
  for (const Picture& picture : page.pictures) add(Mark::Kind::picture, picture.box);
  for (const Region& region : page.regions)
    if (region.kind == Region::Kind::figure) add(Mark::Kind::picture, region.box);
  for (const Box& drawing : page.drawings) add(Mark::Kind::drawing, drawing);
  for (const Box& rule : page.rules) add(Mark::Kind::rule, rule);
  for (const Fill& fill : page.fills)
    if (fill.color != kWhite) add(Mark::Kind::fill, fill.box);
  return marks;
}

std::vector<MarkGroup> group_marks(std::span<const Mark> marks, float em) {
  std::vector<MarkGroup> groups;
  for (const Mark& mark : marks) {
    const float reach = em * (mark.kind == Mark::Kind::rule ? kRuleReach : kArtReach);
    MarkGroup next{mark.box, mark.box.grown(reach, reach), {mark}};
    if (!groups.empty() && touch(groups.back().reach, next.reach))
      absorb(groups.back(), next);  // Marks that are drawn one after another mostly lie together.
    else
      groups.push_back(std::move(next));
  }
  // A group that grows sideways may come to cover one that the sweep has passed.
  for (int round = 0; round < kMostSweeps; ++round) {
    const std::size_t before = groups.size();
    groups = sweep(std::move(groups));
    if (groups.size() == before) break;
  }
  return groups;
}

}  // namespace bifolio::layout
