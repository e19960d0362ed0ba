// What the five tools share: parameters, and the way they speak of pages.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/tool.h"

namespace bifolio::tools {

Parameter source_parameter(std::string name, std::string description);
Parameter password_parameter();
Parameter cursor_parameter();
Parameter max_tokens_parameter();
Parameter model_parameter();

// An optional string argument; empty when it is absent.
std::string_view text_argument(const Json& arguments, const char* name);

// The first name of each list is the default.
inline const std::vector<std::string> kOcrModeNames{"auto", "off", "force"};
inline const std::vector<std::string> kModelSizeNames{"mobile", "server"};
engine::OcrMode ocr_mode_named(std::string_view name);
ModelSize model_size_named(std::string_view name);

// "1 page", "12 slides".
std::string counted(std::size_t count, std::string_view noun);
std::string size_of(const Document& document);

// "p2-5, p9", cut short when there are many.
std::string page_list(std::span<const int> pages);

bool used_ocr(const Document& document);

// What was not read and why, in a sentence or two; empty when all was.
// With `will_ocr`, pages that only await OCR are passed over.
std::string unread_remark(const Document& document, bool will_ocr = false);

// The first few of the notices that `unread_remark` leaves out, such as those of hidden text.
std::string other_notices(const Document& document);

}  // namespace bifolio::tools
