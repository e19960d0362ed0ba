#include "office/text/markup.h"

#include <algorithm>
#include <string>

#include "model/unicode.h"

namespace bifolio::office {
namespace {

constexpr std::size_t kHeadBytes = 64 * 1024;  // Mail gathers long headers on its way.

// The lines before the first blank one, if they start as a message's do. A mailbox has a line before them.
std::string_view message_header(std::string_view head) {
  const std::size_t name_end = head.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-");
  const bool starts_with_field = name_end > 0 && name_end != head.npos && head[name_end] == ':';
  if (!starts_with_field && !head.starts_with("from ")) return {};
  return head.substr(0, std::min(head.find("\n\n"), head.find("\n\r\n")));
}

}  // namespace

std::optional<std::string_view> unread_markup(std::string_view text, std::string_view extension) {
  const std::string head = lower_case(trimmed(text.substr(0, kHeadBytes)));
  if (head.starts_with('<')) {
    if (head.contains("<pkg:package")) return "an Office document saved as one XML file (Flat OPC)";
    if (head.contains("<html") || head.contains("<!doctype html") || extension == "html" ||
        extension == "htm")
      return "a web page (HTML)";
  }
  const std::string header = '\n' + std::string(message_header(head));
  if (!header.contains("\nmime-version:") && !header.contains("\ncontent-transfer-encoding:")) return {};
  return header.contains("multipart/related") && !header.contains("\nto:") ? "a web archive (MHTML)"
                                                                           : "mail (MIME)";
}

}  // namespace bifolio::office
