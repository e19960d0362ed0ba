// A header is text with codes in it, such as `&L&"Arial,Bold"&12Budget&RPage &P`. See ECMA-376, 18.3.1.39.
#include "office/sheet/headers.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "model/unicode.h"
#include "office/running_heads.h"
#include "office/sheet/worksheet.h"

namespace bifolio::office {
namespace {

constexpr std::string_view kDigits = "0123456789", kSections = "LCR";
constexpr std::size_t kColourLength = 6;

class HeadReader {
 public:
  HeadReader(std::string_view codes, Draft& draft) : rest_(codes), draft_(draft) {}

  // Its left, centre and right parts, each on a line.
  Text read() && {
    while (!rest_.empty()) {
      add(take(rest_.find('&')));
      take(1);
      if (!rest_.empty()) read_code();
    }
    Text text;
    for (const Text& section : sections_) {
      const Text wording = without_page_numbers(section.trimmed());
      if (!text.empty() && !wording.empty()) text.append("\n");
      text.append(wording);
    }
    return text;
  }

 private:
  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void add(std::string_view text) { sections_.at(section_).append(text, style_); }

  // The date, the time and the file's name are those of the printing, and say nothing of the sheet.
  void read_code() {
    const char32_t code = take_code_point(rest_);
    if (code == 'L' || code == 'C' || code == 'R') {
      section_ = kSections.find(static_cast<char>(code));
      style_ = {};
    }
    if (code == '&') add("&");
    if (code == 'A') add(draft_.page().label);
    if (code == 'P' || code == 'N') add_page_number();
    if (code == 'S') style_.struck = !style_.struck;
    if (code == 'X') style_.superscript = !style_.superscript && !style_.subscript;
    if (code == 'Y') style_.subscript = !style_.subscript && !style_.superscript;
    if (code == 'K') take(kColourLength);
    if (code == '"') take(std::min(rest_.find('"'), rest_.size()) + 1);  // A font.
    if (is_digit(code)) take(std::min(rest_.find_first_not_of(kDigits), size_digits()));
    if (code == 'G')
      draft_.notice(Notice::Kind::info, "A picture in the sheet's header or footer was not read.");
  }

  void add_page_number() {
    add(kPageNumber);
    const bool has_offset = rest_.size() > 1 && (rest_[0] == '+' || rest_[0] == '-') && is_digit(rest_[1]);
    if (has_offset) take(rest_.find_first_not_of(kDigits, 1));
  }

  // After a size's first digit. Excel puts a space before text that starts with a digit; other writers do
  // not.
  std::size_t size_digits() const { return rest_.find_first_not_of(kDigits) == 2 ? 2 : 1; }

  std::string_view rest_;
  Draft& draft_;
  std::array<Text, kSections.size()> sections_;
  std::size_t section_ = kSections.find('C');
  Style style_;
};

}  // namespace

void add_running_heads(Node sheet, BlockKind kind, Draft& draft) {
  const Node heads = sheet["headerFooter"];
  const auto add = [&](std::string_view pages) {
    const Node head = heads[fmt::format("{}{}", pages, kind == BlockKind::header ? "Header" : "Footer")];
    Text text = HeadReader(unescaped(head.text()), draft).read();
    // Programs head each sheet with its name unasked, and that is its heading already.
    if (!text.empty() && text.plain != draft.page().label) draft.add(draft.piece(kind, std::move(text)));
  };
  if (heads.flag("differentFirst").value_or(false)) add("first");
  add("odd");
  if (heads.flag("differentOddEven").value_or(false)) add("even");
}

}  // namespace bifolio::office
