// Joins what OCR read to a page's text layer. Text that stands in for garbled or drawn letters is part of the
// page's own lines, so it joins the runs before they are laid out. A picture is a page of its own, with its
// own columns and its own way up, so it is laid out alone and its blocks are added to the others. What is
// typed onto a scanned form joins the scan.
#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "layout/doubts.h"
#include "layout/lines.h"
#include "layout/page.h"

namespace bifolio::layout {
namespace {

constexpr float kOnGoodText = 0.4F;  // Of a word's box. OCR's boxes are looser than the text layer's.
constexpr float kSameArea = 0.8F;
constexpr std::size_t kMostTyped = 500;  // Words on a scanned form.

float scale_of(const Transform& t) { return std::sqrt(std::abs(t.a * t.d - t.b * t.c)); }

// The boxes of the text layer, for asking whether something lies on them.
class GoodText {
 public:
  explicit GoodText(const PageContent& page) {
    for (const Run& run : page.runs) {
      if (run.box.empty() || !std::isfinite(run.box.area())) continue;
      boxes_.push_back(run.box);
      tallest_ = std::max(tallest_, run.box.height());
    }
    std::ranges::sort(boxes_, {}, &Box::top);
  }

  bool lies_under(const Box& box) const {
    float covered = 0;
    for (auto good = std::ranges::lower_bound(boxes_, box.top - tallest_, {}, &Box::top);
         good != boxes_.end() && good->top < box.bottom; ++good)
      covered += intersect(*good, box).area();
    return covered > kOnGoodText * box.area();
  }

 private:
  std::vector<Box> boxes_;
  float tallest_ = 0;
};

// Drops the runs that lie on good text, and the scanned lines that are left with none.
void drop_known_text(PageContent& area, const GoodText& good) {
  if (std::erase_if(area.runs, [&](const Run& run) { return good.lies_under(area.to_page(run.box)); }) == 0)
    return;
  std::vector<ScannedLine> kept;
  std::vector<int> places(area.scanned_lines.size(), kNone);
  for (Run& run : area.runs) {
    if (!is_scanned(run)) continue;
    int& place = places.at(run.scanned_line);
    if (place == kNone) {
      place = kept.size();
      kept.push_back(std::move(area.scanned_lines[run.scanned_line]));
    }
    run.scanned_line = place;
  }
  area.scanned_lines = std::move(kept);
}

bool stands_in_for_letters(const PageContent& area, const PageContent& page) {
  const Box shown = area.to_page(area.frame);
  const auto is_this_picture = [&](const Unread& unread) {
    return unread.cause == Unread::Cause::picture && share_inside(shown, unread.box) > kSameArea &&
           share_inside(unread.box, shown) > kSameArea;
  };
  const auto is_letters = [](const Unread& unread) {
    return unread.cause == Unread::Cause::garbled_font || unread.cause == Unread::Cause::drawn_letters;
  };
  return std::ranges::any_of(page.unread, is_letters) && std::ranges::none_of(page.unread, is_this_picture);
}

Run moved(Run run, const Transform& move) {
  constexpr std::array<Point, 4> kSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const auto is_level = [&] { return run.direction == Direction::right || run.direction == Direction::left; };
  const Point middle = run.box.center(), step = kSteps.at(std::to_underlying(run.direction));
  const Point foot = is_level() ? Point{middle.x, run.baseline} : Point{run.baseline, middle.y};
  const Point from = move(foot), to = move(Point{foot.x + step.x, foot.y + step.y});
  if (std::abs(to.x - from.x) >= std::abs(to.y - from.y)) {
    run.direction = to.x > from.x ? Direction::right : Direction::left;
  } else {
    run.direction = to.y > from.y ? Direction::down : Direction::up;
  }
  run.baseline = is_level() ? from.y : from.x;
  run.box = move(run.box);
  run.size *= scale_of(move);
  return run;
}

void add_runs(PageContent& page, const PageContent& area) {
  // The letters that OCR read are no longer art.
  std::erase_if(page.drawings, [&](const Box& drawing) {
    return std::ranges::any_of(page.unread, [&](const Unread& unread) {
      return unread.cause == Unread::Cause::drawn_letters && share_inside(drawing, unread.box) > kSameArea;
    });
  });
  for (const Run& run : area.runs) {
    Run& added = page.runs.emplace_back(moved(run, area.to_page));
    added.font += page.fonts.size();
    if (is_scanned(added)) added.scanned_line += page.scanned_lines.size();
  }
  page.fonts.append_range(area.fonts);
  page.scanned_lines.append_range(area.scanned_lines);
  page.notices.append_range(area.notices);
}

// The scanned run that a typed one follows on its line.
const Run* label_of(const Run& typed, std::span<const Run> scanned) {
  const Run* nearest = nullptr;
  for (const Run& run : scanned)
    if (y_overlap(run.box, typed.box) > typed.box.height() / 2 && run.box.left < typed.box.left &&
        (!nearest || run.box.left > nearest->box.left))
      nearest = &run;
  return nearest;
}

// Moves the text layer into a scan of the whole page, if most of it stands in the scan's lines, as the values
// that are typed onto a form do.
void take_typed_values(PageContent& page, PageContent& scan) {
  if (share_inside(page.frame, scan.to_page(scan.frame)) < kSameArea || page.runs.size() > kMostTyped) return;
  std::multimap<std::size_t, Run> typed;  // By the scanned run that they come before.
  std::size_t labelled = 0;
  for (const Run& run : page.runs) {
    Run value = moved(run, scan.to_page.inverse());
    value.font += scan.fonts.size();
    value.tag = kNone;
    value.space_before |= typed.empty();
    const Run* label = label_of(value, scan.runs);
    labelled += label != nullptr;
    typed.emplace(label ? label - scan.runs.data() + 1 : scan.runs.size(), std::move(value));
  }
  if (2 * labelled <= typed.size()) return;
  for (auto& [place, value] : typed | std::views::reverse)
    scan.runs.insert(scan.runs.begin() + place, std::move(value));
  scan.fonts.append_range(page.fonts);
  scan.links = page.links;
  page.runs.clear();
  page.pictures.clear();
}

// After the figure that shows the area, or else before the first block below its top.
std::size_t place_of(const Box& area, const std::vector<Block>& blocks) {
  const auto shows_it = [&](const Block& block) { return share_inside(area, block.box) > kSameArea; };
  if (const auto figure = std::ranges::find_if(blocks, shows_it); figure != blocks.end())
    return figure - blocks.begin() + 1;
  const auto is_below = [&](const Block& block) {
    return block.box.top >= area.center().y && x_overlap(block.box, area) > 0;
  };
  return std::ranges::find_if(blocks, is_below) - blocks.begin();
}

void add_blocks(Page& page, const PageContent& area, const Box& frame) {
  const Box shown = area.to_page(area.frame);
  const auto place = page.blocks.begin() + place_of(shown, page.blocks);
  Page picture = lay_out_page(area, Explain{page.explained},
                              place == page.blocks.end() ? Caption::none : caption_of(place->text.plain));
  std::vector<Block>& blocks = picture.blocks;
  const float scale = scale_of(area.to_page);
  int number = page.blocks.size();
  for (Block& block : blocks) {
    block.number = ++number;
    // Its type is measured in points, like that of the rest of the document.
    Typography& type = block.type;
    for (float* length : {&type.size, &type.space_above, &type.space_below, &type.indent}) *length *= scale;
    type.sheet = share_inside(frame, shown) > kSameArea ? type.sheet.scaled(scale) : Box{};
    type.place = type.place.scaled(scale);
  }
  page.rejected.append_range(picture.rejected);
  page.blocks.insert_range(place, blocks | std::views::as_rvalue);
  page.scanned_lines.append_range(area.scanned_lines);
  page.notices.append_range(picture.notices);
}

}  // namespace

Page lay_out(const PageContent& content, const std::vector<PageContent>& recognized, Explain explain) {
  const GoodText good(content);
  PageContent own = content;
  // A scan is the page itself, and no figure on it.
  std::erase_if(own.pictures, [&](const Picture& picture) {
    return content.runs.empty() && std::ranges::any_of(content.unread, [&](const Unread& unread) {
             return unread.cause == Unread::Cause::scan && share_inside(picture.box, unread.box) > kSameArea;
           });
  });

  std::vector<PageContent> pictures;
  for (PageContent area : recognized) {
    drop_known_text(area, good);
    if (stands_in_for_letters(area, content)) {
      add_runs(own, area);
    } else if (!area.runs.empty() || content.runs.empty()) {
      take_typed_values(own, area);
      pictures.push_back(std::move(area));
    } else {
      own.notices.append_range(area.notices);
    }
  }
  Page page = lay_out_page(own, explain, Caption::none);
  for (const PageContent& picture : pictures) add_blocks(page, picture, content.frame);
  add_doubts(page);
  return page;
}

}  // namespace bifolio::layout
