#include "input/digest.h"

#include <array>

// The one-algorithm functions skip OpenSSL's provider set-up, which costs more than hashing a small file.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include "model/limits.h"

namespace bifolio::input {
namespace {

class Hasher {
 public:
  Hasher() { SHA256_Init(&state_); }
  void add(std::string_view bytes) { SHA256_Update(&state_, bytes.data(), bytes.size()); }
  std::string finish() {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256_Final(digest.data(), &state_);
    return fmt::format("{:02x}", fmt::join(digest, ""));
  }

 private:
  SHA256_CTX state_{};
};

}  // namespace

std::string sha256(std::string_view bytes) {
  Hasher hasher;
  hasher.add(bytes);
  return hasher.finish();
}

std::string sha256(const File& file) {
  constexpr std::size_t kPiece = limits::kMebibyte / 8;
  Hasher hasher;
  for (std::size_t offset = 0, size = file.size(); offset < size; offset += kPiece)
    hasher.add(file.read(offset, kPiece));
  return hasher.finish();
}

}  // namespace bifolio::input
