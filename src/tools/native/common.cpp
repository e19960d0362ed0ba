#include "tools/native/common.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "model/limits.h"
#include "query/sentences.h"
#include "render/remarks.h"

namespace bifolio::tools {
namespace {

constexpr std::size_t kReasonBytes = 400;
constexpr std::array kUnreadKinds{Notice::Kind::failed, Notice::Kind::unread, Notice::Kind::pending};

}  // namespace

Parameter source_parameter(std::string name, std::string description) {
  return {.name = std::move(name), .description = std::move(description), .required = true};
}

Parameter password_parameter() { return {.name = "password", .description = "For a locked file."}; }

Parameter cursor_parameter() {
  return {.name = "cursor", .description = "From the end of the last reply, to go on."};
}

Parameter max_tokens_parameter() {
  return {.name = "max_tokens",
          .type = Parameter::Type::integer,
          .description = "Bound on the reply; 0 for none.",
          .default_value = limits::kReplyTokens,
          .minimum = 0};
}

Parameter model_parameter() {
  return {.name = "model", .default_value = kModelSizeNames.front(), .choices = kModelSizeNames};
}

std::string_view text_argument(const Json& arguments, const char* name) {
  const auto found = arguments.find(name);
  return found == arguments.end() || !found->is_string() ? std::string_view{}
                                                         : found->get_ref<const std::string&>();
}

engine::OcrMode ocr_mode_named(std::string_view name) {
  return name == "off"     ? engine::OcrMode::off
         : name == "force" ? engine::OcrMode::force
                           : engine::OcrMode::automatic;
}

ModelSize model_size_named(std::string_view name) {
  return name == "server" ? ModelSize::server : ModelSize::mobile;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string size_of(const Document& document) {
  return counted(document.page_count,
                 std::array{"page", "slide", "sheet"}.at(std::to_underlying(document.paging)));
}

std::string page_list(std::span<const int> pages) {
  constexpr std::size_t kListBytes = 120;
  std::string list;
  for (const auto run : pages | std::views::chunk_by([](int a, int b) { return a + 1 == b; })) {
    if (list.size() > kListBytes) return fmt::format("{} and {} more", list, pages.end() - run.begin());
    list += (list.empty() ? "" : ", ") + render::id_of({run.front(), run.back()});
  }
  return list;
}

bool used_ocr(const Document& document) {
  return std::ranges::any_of(document.pages, [](const Page& page) {
    return std::ranges::contains(page.blocks, Origin::ocr, &Block::origin);
  });
}

std::string unread_remark(const Document& document, bool will_ocr) {
  std::string remark;
  for (const auto kind : kUnreadKinds) {
    if (const auto whole = std::ranges::find(document.notices, kind, &Notice::kind);
        whole != document.notices.end())
      remark += (remark.empty() ? "" : " ") + query::opening_of(whole->message, kReasonBytes);
    std::vector<int> pages;
    for (const Page& page : document.pages)
      if (has_notice(page, kind) && !(will_ocr && page.awaits_ocr)) pages.push_back(page.number);
    if (pages.empty()) continue;
    const Notice& first = *std::ranges::find(find_page(document, pages[0])->notices, kind, &Notice::kind);
    const std::string reason = kind == Notice::Kind::pending
                                   ? "Time ran out. Repeat the call to go on from there."
                                   : query::opening_of(first.message, kReasonBytes);
    remark += fmt::format("{}{}: {}", remark.empty() ? "" : " ", page_list(pages), reason);
  }
  return remark;
}

std::string other_notices(const Document& document) {
  std::string text;
  std::size_t untold = 0;
  for (const Notice& notice : render::notices_of(document)) {
    if (std::ranges::contains(kUnreadKinds, notice.kind)) continue;
    if (text.size() < kReasonBytes)
      text += (text.empty() ? "" : " ") + query::opening_of(notice.message, kReasonBytes);
    else
      ++untold;
  }
  return untold == 0 ? text : fmt::format("{} Reading it gives {}.", text, counted(untold, "more notice"));
}

}  // namespace bifolio::tools
