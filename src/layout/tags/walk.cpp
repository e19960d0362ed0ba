// Real tag trees nest freely: paragraphs inside list items and notes, notes inside paragraphs, a Div around
// half a line. So text is gathered as the walk meets it, and becomes a block wherever a block element opens
// or closes. The nearest element that names a kind decides that block's kind.
#include "layout/tags/walk.h"

#include <algorithm>
#include <ranges>

#include "layout/compose.h"
#include "layout/math/math.h"
#include "layout/tags/passage.h"
#include "layout/tags/table.h"

namespace bifolio::layout::tags {
namespace {

constexpr int kDeepestHeading = 6;
constexpr float kLargestIcon = 24;       // Points. Without a description, such a picture is an ornament.
constexpr std::size_t kMostLabels = 60;  // Runs. A "figure" that holds more may be a table or a text box.
constexpr float kSameLineGap = 1.5F;     // Ems.

// What the elements around a place in the tree say about it.
struct Context {
  BlockKind kind = BlockKind::paragraph;
  int level = 0;
  int list_depth = 0, section_depth = 0;
  bool in_text = false;  // Inside an element that holds lines of text, so that what follows is in a line.
  bool in_label = false;
  bool started_earlier = false;
};

class Walk {
 public:
  explicit Walk(const PageContent& page) : page_(page) {}

  std::vector<Claim> inside(const Element& element, const Context& context) && {
    descend(element, context);
    close();
    return std::move(claims_);
  }

 private:
  void visit(const Element& element, Context context) {
    context.started_earlier |= element.tag->started_earlier &&
                               (context.in_text || element.role == Role::phrase) && element.children.empty();
    switch (element.role) {
      case Role::label:
        context.in_label = passage_.runs.empty();
        return descend(element, context);
      case Role::section:
        ++context.section_depth;
        [[fallthrough]];
      case Role::group:
        at_boundary_ = true;
        descend(element, context);
        at_boundary_ = true;
        return;
      case Role::heading:
        context.kind = BlockKind::heading;
        context.level =
            element.level > 0 ? element.level : std::clamp(context.section_depth, 1, kDeepestHeading);
        return read_block(element, context);
      case Role::title:
        context.kind = BlockKind::heading;
        context.level = 0;  // It stands above H1, which only the whole document can make room for.
        return read_block(element, context);
      case Role::caption:
        context.kind = BlockKind::caption;
        context.level = 0;
        return read_block(element, context);
      case Role::list:
        ++context.list_depth;
        return read_block(element, context);
      case Role::item:
        close();
        context.kind = BlockKind::list_item;
        context.level = std::max(context.list_depth, 1);
        item_has_text_ = false;
        return read_block(element, context);
      case Role::paragraph:
      case Role::cell:
      case Role::header_cell:
        return read_block(element, context);
      case Role::note:
        return set_aside(Walk(page_).inside(element, {.kind = BlockKind::footnote, .in_text = true}));
      case Role::figure:
        return read_figure(element, context);
      case Role::formula:
        return context.in_text ? descend(element, context) : read_formula(element);
      case Role::table:
        close();
        return claims_.append_range(read_table(page_, element) | std::views::as_rvalue);
      case Role::artifact:
        return;
      default:
        return descend(element, context);
    }
  }

  void descend(const Element& element, const Context& context) {
    if (!element.runs.empty()) gather(element.runs, context);
    for (const Element* child : element.children) visit(*child, context);
  }

  void read_block(const Element& element, Context context) {
    // A label waits for the paragraph that it labels.
    if (passage_.runs.size() > passage_.label.size() || element.role != Role::paragraph) close();
    context.in_text = element.role != Role::list;
    context.in_label = false;
    context.started_earlier = context.in_text && element.tag->started_earlier;
    descend(element, context);
    close();
  }

  void gather(RunIds runs, const Context& context) {
    const bool is_labelled = passage_.runs.size() == passage_.label.size();
    if (std::exchange(at_boundary_, false) && !is_labelled && !follows_on_line(page_.runs[runs.front()]))
      close();
    if (passage_.runs.empty()) {
      const bool later_in_item = context.kind == BlockKind::list_item && std::exchange(item_has_text_, true);
      passage_.kind = later_in_item ? BlockKind::paragraph : context.kind;
      passage_.level = later_in_item ? 0 : context.level;
      passage_.started_earlier = context.started_earlier && !has_text_;
      has_text_ = true;
    }
    passage_.runs.append_range(runs);
    if (context.in_label) passage_.label.append_range(runs);
  }

  bool follows_on_line(const Run& run) const {
    const Run& last = page_.runs[passage_.runs.back()];
    return y_overlap(last.box, run.box) > std::min(last.size, run.size) / 2 &&
           x_overlap(last.box, run.box) > -kSameLineGap * run.size;
  }

  void close() {
    Box column = passage_.column;
    if (!passage_.runs.empty())
      for (Claim& claim : blocks_of(page_, passage_)) {
        if (claim.block.box.width() > column.width()) column = claim.block.box;
        claims_.push_back(std::move(claim));
      }
    passage_ = {.column = column};
    claims_.append_range(std::exchange(asides_, {}) | std::views::as_rvalue);
  }

  // A note or a picture in mid-sentence comes after the paragraph.
  void set_aside(std::vector<Claim> claims) {
    (passage_.runs.empty() ? claims_ : asides_).append_range(claims | std::views::as_rvalue);
  }

  void read_figure(const Element& element, const Context& context) {
    Claim figure;
    Box box;
    std::vector<const Element*> texts;
    const auto collect = [&](this const auto& self, const Element& part) -> void {
      box = unite(box, part.pictures);
      figure.runs.append_range(part.runs);
      for (const Element* child : part.children) {
        if (child->role == Role::phrase || child->role == Role::figure) {
          self(*child);
        } else {
          texts.push_back(child);
        }
      }
    };
    collect(element);
    const std::string& description =
        element.tag->alternative_text.empty() ? element.tag->actual_text : element.tag->alternative_text;
    const bool is_icon = std::max(box.width(), box.height()) < kLargestIcon;
    if (is_icon && !figure.runs.empty() && context.in_text) {
      gather(figure.runs, context);
    } else if (figure.runs.size() <= kMostLabels && !box.empty() && !(is_icon && description.empty())) {
      // Text that lies clear under the picture is its caption.
      Passage caption{.kind = BlockKind::caption};
      const auto is_under = [&](int id) { return page_.runs[id].box.top >= box.bottom; };
      std::ranges::copy_if(figure.runs, std::back_inserter(caption.runs), is_under);
      std::erase_if(figure.runs, is_under);
      figure.block = compose(page_, figure.runs);
      figure.block.kind = BlockKind::figure;
      figure.block.origin = Origin::tags;
      figure.block.description = description;
      figure.block.box = unite(box, figure.block.box);
      set_aside({std::move(figure)});
      if (!caption.runs.empty()) set_aside(blocks_of(page_, caption));
    }
    for (const Element* text : texts) visit(*text, context);
  }

  // What is not recognised as a formula is left to be laid out from its geometry.
  void read_formula(const Element& element) {
    close();
    std::vector<int> runs;
    for_each_below(element, [&](const Element& part) { runs.append_range(part.runs); });
    std::ranges::sort(runs);
    claims_.append_range(find_formulas(page_, runs) | std::views::as_rvalue);
  }

  const PageContent& page_;
  std::vector<Claim> claims_, asides_;
  Passage passage_;
  bool at_boundary_ = false;  // Of a group, which ends a block unless the line goes on.
  bool item_has_text_ = false, has_text_ = false;
};

}  // namespace

std::vector<Claim> blocks_inside(const PageContent& page, const Element& element) {
  return Walk(page).inside(element, {.in_text = element.role != Role::group});
}

}  // namespace bifolio::layout::tags
