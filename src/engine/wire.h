// The one format between processes and in the cache: a value's fields in order, in this machine's byte
// order, with a count before each sequence. Both ends are always the same build, so there are no tags and no
// versions, and any plain struct can be sent without a line written for it.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <boost/pfr/core.hpp>

#include "model/error.h"
#include "model/limits.h"

namespace bifolio::engine::wire {

template <class T>
concept Flat = std::is_trivially_copyable_v<T>;
template <class T>
concept Sequence = requires(T sequence) { sequence.resize(0); };
template <class T>
concept Choice = requires(T choice) { choice.index(); };

// A sink has `write(const void*, size)`.
template <class T>
void put(auto& sink, const T& value) {
  if constexpr (Flat<T>) {
    sink.write(&value, sizeof value);
  } else if constexpr (Sequence<T>) {
    using Item = T::value_type;
    put(sink, static_cast<std::uint32_t>(value.size()));
    if constexpr (Flat<Item>)
      sink.write(value.data(), value.size() * sizeof(Item));
    else
      for (const Item& item : value) put(sink, item);
  } else if constexpr (Choice<T>) {
    put(sink, static_cast<std::uint8_t>(value.index()));
    std::visit([&](const auto& chosen) { put(sink, chosen); }, value);
  } else {
    boost::pfr::for_each_field(value, [&](const auto& field) { put(sink, field); });
  }
}

// A source has `read(void*, size)`, which fails when the bytes run out.
template <class T>
void get(auto& source, T& value) {
  if constexpr (Flat<T>) {
    source.read(&value, sizeof value);
  } else if constexpr (Sequence<T>) {
    using Item = T::value_type;
    std::uint32_t count = 0;
    get(source, count);
    if (count * sizeof(Item) > limits::kWorkerMemoryBytes) fail(ErrorCode::crashed, "a message is malformed");
    value.resize(count);
    if constexpr (Flat<Item>)
      source.read(value.data(), count * sizeof(Item));
    else
      for (Item& item : value) get(source, item);
  } else if constexpr (Choice<T>) {
    std::uint8_t index = 0;
    get(source, index);
    const bool known = [&]<std::size_t... I>(std::index_sequence<I...>) {
      return ((I == index && (get(source, value.template emplace<I>()), true)) || ...);
    }(std::make_index_sequence<std::variant_size_v<T>>());
    if (!known) fail(ErrorCode::crashed, "a message is malformed");
  } else {
    boost::pfr::for_each_field(value, [&](auto& field) { get(source, field); });
  }
}

struct Counter {
  std::size_t bytes = 0;
  void write(const void*, std::size_t size) { bytes += size; }
};

struct Writer {
  std::string bytes;
  void write(const void* data, std::size_t size) { bytes.append(static_cast<const char*>(data), size); }
};

struct Reader {
  std::string_view bytes;
  void read(void* data, std::size_t size) {
    if (size > bytes.size()) fail(ErrorCode::damaged, "a stored value is cut short");
    bytes.remove_prefix(bytes.copy(static_cast<char*>(data), size));
  }
};

std::size_t size_of(const auto& value) {
  Counter counter;
  put(counter, value);
  return counter.bytes;
}

std::string encode(const auto& value) {
  Writer writer;
  put(writer, value);
  return std::move(writer.bytes);
}

template <class T>
T decode(std::string_view bytes) {
  Reader reader{bytes};
  T value;
  get(reader, value);
  return value;
}

}  // namespace bifolio::engine::wire
