#include "pdf/fields.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "pdf/words.h"

namespace bifolio::pdf {
namespace {

constexpr int kMultilineFlag = 1 << 12, kPasswordFlag = 1 << 13;
constexpr float kUsualSize = 10;  // Points, for a value with no label to match.
// In ems.
constexpr float kLetterWidth = 0.5F, kLeading = 1.15F, kLetterMiddle = 0.3F;
constexpr float kPadding = 0.2F;

// A choice is stored as a code, and shown as the label that goes with it.
std::string chosen_labels(pdfium::Form* form, pdfium::Annotation* widget) {
  std::string labels;
  const int count = FPDFAnnot_GetOptionCount(form, widget);
  for (int i = 0; i < count; ++i) {
    if (!FPDFAnnot_IsOptionSelected(form, widget, i)) continue;
    if (!labels.empty()) labels += ", ";
    labels += fetch_text(pdfium::FPDFAnnot_GetOptionLabel, form, widget, i);
  }
  return labels;
}

struct Placed {
  std::string_view text;
  int line = 0, column = 0, length = 0;  // In letters.
};

std::vector<Placed> wrap(std::string_view value, int width) {
  std::vector<Placed> words;
  int line = 0;
  for (const auto paragraph : std::views::split(value, '\n')) {
    int column = 0;
    for (const auto letters : std::views::split(paragraph, ' ')) {
      const std::string_view word(letters);
      if (word.empty()) continue;
      const int length = count_code_points(word);
      if (column > 0 && column + length > width) {
        ++line;
        column = 0;
      }
      words.push_back({word, line, column, length});
      column += length + 1;
    }
    ++line;
  }
  return words;
}

// The printed word nearest to a field on its line, which is most likely a part of its label.
const Run* label_of(const Field& field, std::span<const Run> printed) {
  const Run* nearest = nullptr;
  float least = INFINITY;
  for (const Run& run : printed) {
    if (run.direction != Direction::right || y_overlap(run.box, field.box) < run.box.height() / 2) continue;
    // A box to tick tends to come before its label, and a value after it.
    const bool on_usual_side = (run.box.left > field.box.left) == field.is_tick;
    const float distance = std::max(0.F, -x_overlap(run.box, field.box)) * (on_usual_side ? 1 : 4);
    if (distance < least) nearest = &run;
    least = std::min(least, distance);
  }
  return nearest;
}

std::vector<Run> runs_of(const Field& field, const Run* label, int font) {
  const Box& box = field.box;
  float size = label ? label->size : kUsualSize;
  if (!field.is_tick) size = std::min(size, box.height());
  const float letters_across = std::min(box.width() / (kLetterWidth * size), 1e6F);
  const std::vector<Placed> words =
      wrap(field.value, field.multiline ? static_cast<int>(letters_across) : std::numeric_limits<int>::max());
  if (words.empty()) return {};

  // A value that overflows its box is set smaller, so that it does not run into its neighbours.
  const int lines = words.back().line + 1;
  if (lines > 1) size = std::min(size, box.height() / (kLeading * lines));
  int longest = 1;
  for (const Placed& word : words) longest = std::max(longest, word.column + word.length);
  const float padding = field.is_tick ? 0 : std::min(kPadding * size, box.width() / 4);
  const float letter =
      std::min(field.is_tick ? size : kLetterWidth * size, (box.width() - 2 * padding) / longest);
  float baseline = field.multiline || lines > 1 ? box.top + size : box.center().y + kLetterMiddle * size;
  if (label && lines == 1 && std::abs(label->baseline - baseline) < size / 2) baseline = label->baseline;

  std::vector<Run> runs;
  for (const Placed& word : words) {
    const float left = box.left + padding + word.column * letter, y = baseline + word.line * kLeading * size;
    runs.push_back({.text = std::string(word.text),
                    .box = type_box(left, left + word.length * letter, y, size),
                    .baseline = y,
                    .size = size,
                    .font = font,
                    .space_before = true,
                    .tag = label ? label->tag : kNone});
  }
  return runs;
}

bool is_blank(const Run& run) {
  return run.text.find_first_not_of("_.") == std::string::npos || run.text == "☐" || run.text == "□";
}

}  // namespace

pdfium::Form* Form::handle() {
  if (!handle_) handle_.reset(FPDFDOC_InitFormFillEnvironment(document_, &callbacks_));
  return handle_.get();
}

Field Form::read(pdfium::Annotation* widget, const Box& box) {
  pdfium::Form* form = handle();
  Field field{box};
  const int type = FPDFAnnot_GetFormFieldType(form, widget);
  // The state says which appearance shows, which is what a reader sees.
  const std::string state = fetch_text(pdfium::FPDFAnnot_GetStringValue, widget, "AS");
  const auto tick = [&](std::string_view shown) {
    return Field{.box = box, .value = shown.empty() || shown == "Off" ? "☐" : "☒", .is_tick = true};
  };
  switch (type) {
    case pdfium::kFieldCheckBox:
      return tick(state.empty() ? fetch_text(pdfium::FPDFAnnot_GetStringValue, widget, "V") : state);
    case pdfium::kFieldRadio:
      return tick(state);
    case pdfium::kFieldCombo:
    case pdfium::kFieldList:
      field.value = chosen_labels(form, widget);
      [[fallthrough]];
    case pdfium::kFieldText: {
      const int flags = FPDFAnnot_GetFormFieldFlags(form, widget);
      if (type == pdfium::kFieldText && flags & kPasswordFlag) return field;
      if (field.value.empty()) field.value = fetch_text(pdfium::FPDFAnnot_GetFormFieldValue, form, widget);
      field.multiline = type == pdfium::kFieldText && flags & kMultilineFlag;
      return field;
    }
    case kNone:  // Merging PDFs often keeps the widgets and loses the form.
      if (!state.empty()) return tick(state);
      field.value = fetch_text(pdfium::FPDFAnnot_GetStringValue, widget, "V");
      return field;
    default:
      return field;
  }
}

void add_fields(std::span<const Field> fields, PageContent& content) {
  if (fields.empty()) return;
  std::erase_if(content.runs, [&](const Run& run) {
    return is_blank(run) && std::ranges::any_of(fields, [&](const Field& field) {
             return field.box.grown(0, run.size / 2).contains(run.box.center());
           });
  });
  // Each value goes beside its label in the order of the runs too, which is evidence of the reading order.
  const std::vector<Run> printed = std::exchange(content.runs, {});
  std::multimap<std::size_t, std::vector<Run>> values;  // By the printed run that they come before.
  for (const Field& field : fields) {
    const Run* label = label_of(field, printed);
    const std::size_t place =
        label ? label - printed.data() + (label->box.left < field.box.left) : printed.size();
    values.emplace(place, runs_of(field, label, content.fonts.size()));
  }
  content.fonts.emplace_back();
  auto value = values.begin();
  for (std::size_t i = 0; i <= printed.size(); ++i) {
    const bool follows_value = value != values.end() && value->first == i;
    for (; value != values.end() && value->first == i; ++value) content.runs.append_range(value->second);
    if (i < printed.size()) content.runs.emplace_back(printed[i]).space_before |= follows_value;
  }
}

}  // namespace bifolio::pdf
