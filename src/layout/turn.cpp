#include "layout/turn.h"

#include <algorithm>
#include <array>
#include <utility>

namespace bifolio::layout {
namespace {

Transform turning(Direction direction, const Box& frame) {
  switch (direction) {
    case Direction::down:
      return {0, -1, 1, 0, -frame.top, frame.right};
    case Direction::left:
      return {-1, 0, 0, -1, frame.right, frame.bottom};
    case Direction::up:
      return {0, 1, -1, 0, frame.bottom, -frame.left};
    default:
      return {};
  }
}

bool is_vertical(Direction direction) { return direction == Direction::down || direction == Direction::up; }

}  // namespace

Direction main_direction(const PageContent& page, RunIds runs) {
  std::array<std::size_t, 4> bytes{};
  for (const int id : runs) bytes[std::to_underlying(page.runs[id].direction)] += page.runs[id].text.size();
  return static_cast<Direction>(std::ranges::max_element(bytes) - bytes.begin());
}

PageContent turned(const PageContent& page, Direction direction) {
  const Transform turn = turning(direction, page.frame);
  PageContent result = page;
  result.frame = turn(page.frame);
  result.to_page = turn.inverse();
  if (is_vertical(direction)) std::swap(result.width, result.height);
  for (Run& run : result.runs) {
    const Point on_baseline = turn(Point{run.baseline, run.baseline});
    run.direction =
        static_cast<Direction>((std::to_underlying(run.direction) + 4 - std::to_underlying(direction)) % 4);
    run.baseline = is_vertical(run.direction) ? on_baseline.x : on_baseline.y;
    run.box = turn(run.box);
  }
  for (Box& rule : result.rules) rule = turn(rule);
  for (Box& drawing : result.drawings) drawing = turn(drawing);
  for (Fill& fill : result.fills) fill.box = turn(fill.box);
  for (Picture& picture : result.pictures) picture.box = turn(picture.box);
  for (Annotation& annotation : result.annotations) annotation.box = turn(annotation.box);
  for (Unread& area : result.unread) area.box = turn(area.box);
  for (Region& region : result.regions) region.box = turn(region.box);
  return result;
}

void move_boxes(Block& block, const Transform& transform) {
  if (transform == Transform{}) return;
  const auto move = [&](Box& box) {
    if (box != Box{}) box = transform(box);
  };
  move(block.box);
  move(block.type.column);
  for (Line& line : block.lines) move(line.box);
  for (Cell& cell : block.table.cells) move(cell.box);
}

}  // namespace bifolio::layout
