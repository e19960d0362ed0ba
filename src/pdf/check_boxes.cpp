// A form that was printed or flattened keeps its answers only as shapes. Charts and diagrams have small
// squares and circles too, so a shape counts only if it is about as large as the type on its line, and stands
// clear of all other art. Legends and bullets pass even that, and are told by the company they keep.
#include "pdf/check_boxes.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace bifolio::pdf {
namespace {

// In points.
constexpr float kSmallestSide = 5;
constexpr float kBorder = 1.5F;  // How far a frame's ink may lie outside its path.
// In ems.
constexpr float kLeastSize = 0.6F, kMostSize = 2;
constexpr float kLabelReach = 2;
// As shares of a frame's side.
constexpr float kSideSlack = 0.12F;
constexpr float kLargestDot = 0.72F;  // A larger shape is the frame's own ground or inner edge.

constexpr std::u32string_view kTypedMarks = U"✓✔✗✘✕✖×xX•●■▪";

struct Control {
  enum class State : std::uint8_t { empty, checked, swatch };

  Icon frame;
  State state = State::empty;
  bool is_labelled = false;  // Words stand right beside it.
};

bool is_frame(const Icon& icon) {
  return (icon.shape == Icon::Shape::square || icon.shape == Icon::Shape::circle) &&
         std::abs(icon.box.width() - icon.box.height()) < kSideSlack * icon.box.width();
}

Box reach_of(const Icon& icon) { return icon.box.grown(kBorder, kBorder); }

bool is_typed_mark(const Run& run) {
  return count_code_points(run.text) == 1 && kTypedMarks.contains(first_code_point(run.text));
}

// The nearest run on its line, if that is of a size with it and no word runs through it.
const Run* neighbour_of(const Box& box, std::span<const Run> runs) {
  const Run* nearest = nullptr;
  for (const Run& run : runs) {
    if (y_overlap(run.box, box) < std::min(run.box.height(), box.height()) / 2) continue;
    if (is_typed_mark(run) && box.contains(run.box.center())) continue;
    if (!nearest || x_overlap(run.box, box) > x_overlap(nearest->box, box)) nearest = &run;
  }
  const bool fits = nearest && x_overlap(nearest->box, box) < kBorder &&
                    box.width() >= kLeastSize * nearest->size && box.width() <= kMostSize * nearest->size;
  return fits ? nearest : nullptr;
}

bool stands_clear(const Icon& icon, const Scene& scene) {
  const Box reach = reach_of(icon), near = icon.box.grown(kBorder / 2, kBorder / 2);
  const auto intrudes = [&](const Box& art) { return !intersect(art, near).empty() && !reach.contains(art); };
  return std::ranges::none_of(scene.rules, intrudes, &Rule::box) &&
         std::ranges::none_of(scene.icons, intrudes, &Icon::box) &&
         std::ranges::none_of(scene.drawings, [&](const Box& art) {
           return intrudes(art) && !art.contains(reach);  // A rounded panel may lie behind it.
         });
}

Control::State state_of(const Icon& frame, const Scene& scene, std::span<const Run> runs) {
  const auto is_typed_in = [&](const Run& run) { return frame.box.contains(run.box.center()); };
  if (frame.shape == Icon::Shape::tick || std::ranges::any_of(runs, is_typed_in))
    return Control::State::checked;
  bool is_solid = false;
  for (const Icon& icon : scene.icons) {
    if (!reach_of(frame).contains(icon.box)) continue;
    if (is_frame(icon) && icon.box.width() > kLargestDot * frame.box.width()) {
      // A second outline in one path cuts a hole.
      if (icon.solid || icon.blank) is_solid = icon.solid && (&icon == &frame || icon.order != frame.order);
    } else if (!icon.blank || is_solid) {
      return Control::State::checked;
    }
  }
  return is_solid ? Control::State::swatch : Control::State::empty;
}

std::vector<Control> find_controls(const Scene& scene, std::span<const Run> runs,
                                   std::span<const Field> live) {
  std::vector<Control> controls;
  for (const Icon& icon : scene.icons) {
    if (icon.box.width() < kSmallestSide || !(is_frame(icon) || icon.shape == Icon::Shape::tick)) continue;
    const auto is_taken = [&](const Box& box) { return box.contains(icon.box.center()); };
    if (std::ranges::any_of(live, is_taken, &Field::box) ||
        std::ranges::any_of(controls, is_taken, [](const Control& other) { return other.frame.box; }))
      continue;
    const Run* neighbour = neighbour_of(icon.box, runs);
    if (!neighbour || !stands_clear(icon, scene)) continue;
    controls.push_back({icon, state_of(icon, scene, runs),
                        x_overlap(neighbour->box, icon.box) > -kLabelReach * neighbour->size});
  }
  return controls;
}

bool is_believable(const Control& control, std::span<const Control> all) {
  using enum Control::State;
  const Icon& frame = control.frame;
  if (frame.shape == Icon::Shape::tick) return true;
  const auto has_alike = [&](Control::State state) {
    return std::ranges::any_of(all, [&](const Control& other) {
      return other.state == state && other.frame.shape == frame.shape &&
             std::abs(other.frame.box.width() - frame.box.width()) < kSideSlack * frame.box.width();
    });
  };
  if (has_alike(swatch)) return false;
  return (frame.shape == Icon::Shape::square && control.is_labelled) ||
         (has_alike(checked) && has_alike(empty));
}

void erase_art(const Control& control, Scene& scene, std::vector<Run>& runs) {
  const Box reach = reach_of(control.frame);
  std::erase_if(scene.rules, [&](const Rule& rule) { return reach.contains(rule.box); });
  std::erase_if(scene.fills, [&](const Fill& fill) { return reach.contains(fill.box); });
  std::erase_if(scene.drawings, [&](const Box& drawing) { return reach.contains(drawing); });
  std::erase_if(runs, [&](const Run& run) { return is_typed_mark(run) && reach.contains(run.box.center()); });
}

}  // namespace

std::vector<Field> take_check_boxes(Scene& scene, std::vector<Run>& runs, std::span<const Field> live) {
  if (scene.icons.size() > kMostIcons) return {};
  const std::vector<Control> controls = find_controls(scene, runs, live);
  std::vector<Field> fields;
  for (const Control& control : controls) {
    if (!is_believable(control, controls)) continue;
    const char* const box = control.state == Control::State::checked ? "☒" : "☐";
    fields.push_back({.box = control.frame.box,
                      .value = control.frame.shape == Icon::Shape::tick ? "✓" : box,
                      .is_tick = true});
    erase_art(control, scene, runs);
  }
  return fields;
}

}  // namespace bifolio::pdf
