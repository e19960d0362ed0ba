// An XY-cut, but never simply at the widest gap: paragraphs that end level in two columns would be cut
// across. The tallest gutter that really divides columns is found first, and the area is read as what is
// above it, its left, its right and what is below. Where one set of columns stands on another along the same
// gutter, the content stream shows the seam; in a scan, a deep gap across both sides does.
#include "layout/order/xy_cut.h"

#include <algorithm>
#include <climits>

#include "layout/order/columns.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kLineGap = 0.9f;      // Ems from a baseline to the capitals of the next line, at most.
constexpr float kSeamGap = 2.8f;      // Ems. Deeper than the space above a heading.
constexpr float kWidestGutter = 4;    // Ems. Beyond this, the left column's lines simply fall short.
constexpr float kFloatWidth = 0.85f;  // Of the text beside it. Columns are equally wide.
constexpr int kDeepestCut = 48;

// A box that floats at the right of the text, and that the producer wrote before that text, is read before
// it. The text then carries on below it or on the next page without a break.
bool is_float_written_first(Items right, Items left) {
  Box right_box, left_box;
  int right_last = kNone;
  for (const Item& item : right) {
    right_box = unite(right_box, item.box);
    right_last = std::max(right_last, item.sequence);
  }
  for (const Item& item : left) left_box = unite(left_box, item.box);
  const auto written_after = [&](const Item& item) { return item.sequence > right_last; };
  return right_last != kNone && !(left[0].line && is_lower(first_code_point(left[0].line->text))) &&
         right_box.width() < kFloatWidth * left_box.width() &&
         2 * std::ranges::count_if(left, written_after) > std::ssize(left);
}

class Cutter {
 public:
  Cutter(float em, Trace trace) : em_(em), trace_(trace) {}

  std::vector<Flow> cut(Items items) {
    read(items, new_column({}, {}), 0);
    for (std::size_t i = 0; i < flows_.size(); ++i) {
      flows_[i].column = columns_[column_of_flow_[i]].column;
      flows_[i].rule = columns_[column_of_flow_[i]].rule;
    }
    return std::move(flows_);
  }

 private:
  struct Area {
    Items items;
    std::vector<Band> bands;

    Items slice(int begin, int end) const {
      return begin < end ? items.subspan(bands[begin].begin, bands[end - 1].end - bands[begin].begin)
                         : Items{};
    }
    int size() const { return static_cast<int>(bands.size()); }
    float gap_above(int band) const { return bands[band].top - bands[band - 1].bottom; }
    bool has(int band, const Gutter& gutter, bool left) const {
      return std::ranges::any_of(slice(band, band + 1),
                                 [&](const Item& item) { return is_left_of(item, gutter) == left; });
    }
  };

  void read(Items items, int column, int depth) {
    if (items.empty()) return;
    const Area area{items, find_bands(items)};
    if (depth < kDeepestCut)
      for (const Gutter& gutter : find_gutters(items, area.bands, em_))
        if (read_around(area, trimmed(area, gutter), column, depth + 1)) return;
    emit(items, column);
  }

  bool read_around(const Area& area, const Gutter& gutter, int column, int depth) {
    const std::vector<int> seams = find_seams(area, gutter);
    int done = 0;
    for (std::size_t i = 1; i < seams.size(); ++i) {
      const Items section = area.slice(seams[i - 1], seams[i]);
      const auto [divides, rule] = judge_gutter(section, gutter);
      if (!divides) {
        trace_.reject(
            {gutter.left, area.bands[seams[i - 1]].top, gutter.right, area.bands[seams[i] - 1].bottom}, rule);
        continue;
      }
      read(area.slice(done, seams[i - 1]), column, depth);
      read_columns(section, gutter, rule, depth);
      done = seams[i];
    }
    if (done > 0) read(area.slice(done, area.size()), column, depth);
    return done > 0;
  }

  void read_columns(Items items, const Gutter& gutter, std::string_view rule, int depth) {
    std::vector<Item> left, right;
    for (const Item& item : items) (is_left_of(item, gutter) ? left : right).push_back(item);
    Box room = left.front().box;
    room.right = std::max(room.right, gutter.right - kWidestGutter * em_);
    const bool right_first = is_float_written_first(right, left);
    const auto is_above = [&](const Item& item) {
      return !right_first || item.box.bottom < right[0].box.top;
    };
    std::size_t before = std::ranges::find_if_not(left, is_above) - left.begin();
    while (before > 0 && before < left.size() &&
           left[before].box.top - left[before - 1].box.bottom < kLineGap * left[before].size() + em_ / 4)
      --before;  // Back to the start of the paragraph.
    const int column = new_column(room, rule);
    read(Items(left).first(before), column, depth);
    read(right, new_column({}, rule), depth);
    read(Items(left).subspan(before), column, depth);
  }

  // A gutter also passes the short last line of a paragraph above it, and a short heading below it.
  Gutter trimmed(const Area& area, Gutter gutter) const {
    const auto is_left_only = [&](int band) {
      return gutter.end - gutter.begin > 1 && !area.has(band, gutter, false);
    };
    while (gutter.begin > 0 && is_left_only(gutter.begin) && area.gap_above(gutter.begin) < kLineGap * em_)
      ++gutter.begin;
    while (gutter.end < area.size() && is_left_only(gutter.end - 1) &&
           area.gap_above(gutter.end) + em_ / 4 < area.gap_above(gutter.end - 1))
      --gutter.end;
    return gutter;
  }

  // For each band, whether the stream has written everything above it before anything from there on.
  static std::vector<bool> find_clean_cuts(const Area& area, const Gutter& gutter, bool text_only) {
    const auto counts = [&](const Item& item) {
      return item.sequence != kNone && (item.size() > 0 || !text_only);
    };
    std::vector<int> first_below(gutter.end + 1, INT_MAX);
    for (int band = gutter.end - 1; band >= gutter.begin; --band) {
      first_below[band] = first_below[band + 1];
      for (const Item& item : area.slice(band, band + 1))
        if (counts(item)) first_below[band] = std::min(first_below[band], item.sequence);
    }
    std::vector<bool> clean(gutter.end);
    for (int band = gutter.begin, last_above = kNone; band < gutter.end; ++band) {
      clean[band] = last_above != kNone && last_above < first_below[band] && first_below[band] != INT_MAX;
      for (const Item& item : area.slice(band, band + 1))
        if (counts(item)) last_above = std::max(last_above, item.sequence);
    }
    return clean;
  }

  // OCR software may write the tops of both columns first, though neither ends there.
  bool is_in_mid_sentence(const Area& area, const Gutter& gutter, int band) const {
    return area.gap_above(band) < kLineGap * em_ && std::ranges::any_of(
                                                        area.slice(band, band + 1),
                                                        [&](const Item& item) {
                                                          return is_left_of(item, gutter) &&
                                                                 item.is(Prose::wide) &&
                                                                 is_lower(first_code_point(item.line->text));
                                                        });
  }

  // The bands at which the sections along a gutter begin, and the end of the last.
  std::vector<int> find_seams(const Area& area, const Gutter& gutter) const {
    const Items all = area.slice(gutter.begin, gutter.end);
    const bool streamed = std::ranges::any_of(all, [](const Item& item) { return item.sequence != kNone; }) &&
                          !(is_written_across(all, gutter) && is_prose_on_both_sides(all, gutter));
    // Browsers write formulas after the text, so a deep gap needs only the text to agree.
    const std::vector<bool> clean = find_clean_cuts(area, gutter, false),
                            clean_text = find_clean_cuts(area, gutter, true);

    std::vector<int> seams{gutter.begin};
    bool right_above = area.has(gutter.begin, gutter, false);
    for (int band = gutter.begin + 1; band < gutter.end; ++band) {
      const bool deep = area.gap_above(band) > kSeamGap * em_, has_right = area.has(band, gutter, false);
      // A last row close under the columns holds their captions, however late it was written.
      const bool last_row =
          band + 1 == gutter.end && band > seams.back() + 2 && area.gap_above(band) < 2 * em_ && has_right;
      if (right_above && !last_row && !is_in_mid_sentence(area, gutter, band) &&
          area.has(band, gutter, true) && (streamed ? clean[band] || (deep && clean_text[band]) : deep)) {
        seams.push_back(band);
        right_above = false;
      }
      right_above |= has_right;
    }
    seams.push_back(gutter.end);
    return seams;
  }

  int new_column(const Box& box, std::string_view rule) {
    columns_.push_back({.column = box, .rule = rule});
    return static_cast<int>(columns_.size()) - 1;
  }

  void emit(Items items, int column) {
    if (flows_.empty() || column_of_flow_.back() != column) {
      flows_.emplace_back();
      column_of_flow_.push_back(column);
    }
    for (const Item& item : items) {
      flows_.back().items.push_back(item.id);
      if (item.line) columns_[column].column = unite(columns_[column].column, item.box);
    }
  }

  float em_;
  Trace trace_;
  std::vector<Flow> flows_;
  std::vector<int> column_of_flow_;
  std::vector<Flow> columns_;  // Without items.
};

}  // namespace

std::vector<Flow> cut_into_flows(std::vector<Item> items, float em, Trace trace) {
  std::ranges::stable_sort(items, {}, [](const Item& item) { return item.box.top; });
  return Cutter(em, trace).cut(items);
}

}  // namespace bifolio::layout
