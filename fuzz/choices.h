// Bytes read as a series of decisions, so that any bytes describe a well-formed value and a small change to
// them is a small change to it.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <string_view>

namespace bifolio::fuzz {

class Choices {
 public:
  explicit Choices(std::string_view bytes) : rest_(bytes) {}

  bool empty() const { return rest_.empty(); }

  // From 0 up to `count`, which is left out. Always 0 once the bytes have run out.
  int below(std::size_t count) {
    std::size_t value = 0;
    for (std::size_t range = 1; range < count && !empty(); range <<= 8) {
      value = value << 8 | static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
    }
    return static_cast<int>(value % count);
  }

  bool one_in(int count) { return below(count) == count - 1; }

  auto among(const auto& values) { return std::begin(values)[below(std::size(values))]; }
  template <class Value>
  Value among(std::initializer_list<Value> values) {
    return values.begin()[below(values.size())];
  }

  // For an enumeration.
  template <class Enum>
  Enum up_to(Enum last) {
    return static_cast<Enum>(below(static_cast<int>(last) + 1));
  }

  std::string_view bytes(std::size_t most) {
    const std::size_t size = below(most + 1);
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

 private:
  std::string_view rest_;
};

}  // namespace bifolio::fuzz
