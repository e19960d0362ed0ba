#include "office/word/fields.h"

#include <algorithm>
#include <utility>

#include "model/unicode.h"
#include "office/running_heads.h"

namespace bifolio::office {
namespace {

std::string_view take_word(std::string_view& text) {
  text = trimmed(text);
  const bool quoted = text.starts_with('"');
  text.remove_prefix(quoted);
  const std::string_view word = text.substr(0, text.find(quoted ? '"' : ' '));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

std::string form_value(Node form) {
  if (const Node box = form["checkBox"])
    return box["checked"].otherwise(box["default"]).toggle().value_or(false) ? "☒" : "☐";
  int index = form["ddList"]["result"].otherwise(form["ddList"]["default"]).integer().value_or(0);
  for (const Node entry : form["ddList"].children("listEntry")) {
    if (index <= 0) return entry.string();
    --index;
  }
  return "";
}

// Templates prompt with a button, whose label follows the name of its macro. LibreOffice writes a citation
// with its key alone.
std::string label_in(std::string_view instruction) {
  const std::string_view type = take_word(instruction), argument = take_word(instruction);
  if (type == "CITATION" && !argument.empty()) return '[' + std::string(argument) + ']';
  return type == "MACROBUTTON" ? std::string(trimmed(instruction)) : "";
}

}  // namespace

bool Fields::masks(std::string_view instruction) const {
  if (!masks_page_numbers_) return false;
  const std::string type = lower_case(take_word(instruction));
  return type == "page" || type == "numpages" || type == "sectionpages";
}

std::string Fields::mark(Node character) {
  const std::string_view type = character.token("fldCharType");
  if (type == "begin") {
    open_.push_back({.form = character["ffData"], .link = link()});
    ++instructions_;
    return "";
  }
  if (open_.empty()) return "";
  Field& field = open_.back();
  if (!std::exchange(field.has_result, true)) --instructions_;
  if (type == "separate") {
    if (std::string address = link_in(field.instruction); !address.empty()) field.link = std::move(address);
    return "";
  }
  std::string shown = field.has_text ? "" : form_value(field.form) + label_in(field.instruction);
  if (masks(field.instruction)) shown = kPageNumber;
  open_.pop_back();
  return shown;
}

bool Fields::admits(std::string_view text) {
  if (instructions_ > 0 || (!open_.empty() && masks(open_.back().instruction))) return false;
  if (!open_.empty()) open_.back().has_text |= !trimmed(text).empty();
  return true;
}

void Fields::add_instruction(std::string_view text) {
  if (!open_.empty()) open_.back().instruction += text;
}

void Fields::end_paragraph() {
  for (auto field = open_.rbegin(); instructions_ > 0; ++field)
    if (!std::exchange(field->has_result, true)) --instructions_;
  for (Field& field : open_) field.instruction.clear();  // Nor does it mask any.
}

std::string link_in(std::string_view instruction) {
  if (take_word(instruction) != "HYPERLINK") return "";
  std::string address, place;
  while (!instruction.empty()) {
    const std::string_view word = take_word(instruction);
    if (word == "\\l")
      place = take_word(instruction);
    else if (word == "\\o" || word == "\\t")
      take_word(instruction);
    else if (address.empty() && word.size() > 2)
      address = word;
  }
  return address.empty() || place.empty() ? address : address + '#' + place;
}

}  // namespace bifolio::office
