#include "input/base64.h"

#include <openssl/evp.h>

namespace bifolio::input {
namespace {

unsigned char* raw(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }

}  // namespace

std::string to_base64(std::string_view bytes) {
  std::string text(4 * ((bytes.size() + 2) / 3), '\0');
  EVP_EncodeBlock(raw(text), reinterpret_cast<const unsigned char*>(bytes.data()),
                  static_cast<int>(bytes.size()));
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); });
  digits.erase(digits.find_last_not_of('=') + 1);
  // OpenSSL would read a stray '=' as zero, and a final '-' as the end.
  if (digits.size() % 4 == 1 || digits.contains('=') || digits.contains('-')) return std::nullopt;
  const std::size_t size = digits.size() * 3 / 4;
  digits.resize((digits.size() + 3) / 4 * 4, 'A');
  std::string bytes(digits.size() / 4 * 3, '\0');
  if (EVP_DecodeBlock(raw(bytes), raw(digits), static_cast<int>(digits.size())) < 0) return std::nullopt;
  bytes.resize(size);
  return bytes;
}

}  // namespace bifolio::input
