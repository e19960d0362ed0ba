#include "layout/order/stream_order.h"

#include <algorithm>
#include <cmath>

namespace bifolio::layout {
namespace {

constexpr int kMostTears = 2;  // Text that wraps around a picture is torn once, and is linked again later.
constexpr float kNextLine = 1.7f;  // Ems from baseline to baseline.
constexpr float kNextParagraph = 3;
constexpr float kWidestSpace = 3;  // Ems.

bool lies_under(const Item& above, const Item& item, float reach) {
  const float pitch = (item.box.bottom - above.box.bottom) / std::max(above.size(), item.size());
  return pitch > 0.5f && pitch < reach && x_overlap(above.box, item.box) > 0;
}

bool continues(const Box& stretch, const Item& last, const Item& item) {
  if (last.size() == 0 || item.size() == 0) return false;
  const float drop = (item.box.bottom - last.box.bottom) / std::max(last.size(), item.size());
  if (std::abs(drop) <= 0.5f) return -x_overlap(last.box, item.box) < kWidestSpace * item.size();
  return drop > 0 && drop < kNextParagraph && x_overlap(stretch, item.box) > 0;
}

}  // namespace

bool tears_lines(Items items, std::span<const Flow> flows) {
  std::vector<const Item*> by_id(items.size());
  for (const Item& item : items) {
    by_id.resize(std::max<std::size_t>(by_id.size(), item.id + 1));
    by_id[item.id] = &item;
  }
  std::vector<Box> tears;
  const Item* last = nullptr;
  for (const Flow& flow : flows)
    for (const int id : flow.items) {
      const Item* item = by_id[id];
      if (item->sequence == kNone || !item->is(Prose::wide)) continue;
      const Item* written_before = item == items.data() ? nullptr : item - 1;
      if (written_before && written_before != last && written_before->is(Prose::wide) &&
          lies_under(*written_before, *item, kNextLine))
        tears.push_back(item->box);
      last = item;
    }
  // A picture that stands between two columns tears both.
  return tears.size() > kMostTears || (tears.size() == 2 && x_overlap(tears[0], tears[1]) < 0);
}

std::vector<Flow> follow_stream(Items items, float em) {
  std::vector<Flow> stretches;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i == 0 || !continues(stretches.back().column, items[i - 1], items[i]))
      stretches.push_back({.rule = "columns.content_stream"});
    stretches.back().items.push_back(items[i].id);
    stretches.back().column = unite(stretches.back().column, items[i].box);
  }
  std::vector<Item> wholes;
  wholes.reserve(stretches.size());
  for (int i = 0; i < std::ssize(stretches); ++i) wholes.push_back({.id = i, .box = stretches[i].column});

  std::vector<Flow> flows;
  for (Flow& group : cut_into_flows(std::move(wholes), em, {})) {
    // Stretches that share some height could not be cut apart, and only the stream can order them.
    for (auto begin = group.items.begin(), end = begin; begin != group.items.end(); begin = end) {
      for (float bottom = INFINITY; end != group.items.end() && stretches[*end].column.top < bottom; ++end)
        bottom =
            end == begin ? stretches[*end].column.bottom : std::max(bottom, stretches[*end].column.bottom);
      std::sort(begin, end);
    }
    for (const int id : group.items) flows.push_back(std::move(stretches[id]));
  }
  return flows;
}

}  // namespace bifolio::layout
