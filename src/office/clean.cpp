#include "office/clean.h"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>

#include <utf8proc.h>

#include "model/unicode.h"

namespace bifolio::office {
namespace {

bool is_plain(char c) { return (c >= ' ' && c <= '~') || c == '\n' || c == '\t'; }

// Soft hyphens and byte-order marks show nothing, and would break words for a search.
bool is_invisible(char32_t c) {
  return (c < ' ' && c != '\n' && c != '\t') || (c >= 0x7F && c < 0xA0) || c == 0xAD || c == 0xFEFF;
}

// Latin accents, Hangul letters and kana voicing marks: what macOS stores apart from their letters.
bool is_composable(char32_t c) {
  return (c >= 0x300 && c < 0x370) || (c >= 0x1160 && c < 0x1200) || c == 0x3099 || c == 0x309A;
}

// Logs keep the sequences that coloured them in a terminal.
void skip_colour_codes(std::string_view& text) {
  while (text.starts_with("\x1B["))
    text.remove_prefix(std::min(text.find_first_not_of("0123456789;?", 2), text.size() - 1) + 1);
}

std::string composed(const std::string& text) {
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> result(
      utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  if (!result) throw std::bad_alloc();
  return reinterpret_cast<const char*>(result.get());
}

}  // namespace

std::string clean(std::string_view raw) {
  if (std::ranges::all_of(raw, is_plain)) return std::string(raw);
  std::string text;
  text.reserve(raw.size());
  bool composable = false;
  while (skip_colour_codes(raw), !raw.empty()) {
    const char32_t c = take_code_point(raw);
    composable |= is_composable(c);
    if (c == '\v' || c == '\f' || (c == '\r' && !raw.starts_with('\n')))
      text += '\n';
    else if (!is_invisible(c))
      append_utf8(text, c);
  }
  return composable ? composed(text) : text;
}

}  // namespace bifolio::office
