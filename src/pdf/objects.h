// A PDF's objects, read from its bytes as they are asked for. Whatever is damaged, encrypted or stored in an
// unusual way fails with `damaged`.
#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace bifolio::pdf {

class Objects;

// A value, with any reference to it followed. What is absent, or is asked for as another type, is null.
class Object {
 public:
  Object() = default;
  Object(std::string_view text, Objects& objects);

  explicit operator bool() const { return !text_.empty(); }
  Object operator[](std::string_view key) const;
  // Those of an array, or the values of a dictionary. They are left as text, so that none is loaded in vain.
  std::vector<std::string_view> members() const;
  std::vector<Object> items() const;
  bool is_array() const { return text_.starts_with('['); }
  std::string_view name() const { return text_.starts_with('/') ? text_.substr(1) : ""; }
  bool is_name(std::string_view wanted) const { return name() == wanted; }
  std::optional<std::size_t> integer() const;
  std::optional<float> number() const;
  // The same for all references to one object.
  const void* identity() const { return text_.data(); }

 private:
  std::string_view text_;
  Objects* objects_ = nullptr;
};

class Objects {
 public:
  // `file` must outlive the Objects, and they every Object.
  explicit Objects(std::string_view file);
  Objects(const Objects&) = delete;

  const Object& catalog() const { return catalog_; }
  std::string_view text_of(std::size_t number);

 private:
  // The cross-references of objects with consecutive numbers.
  struct Section {
    std::size_t first = 0, count = 0;
    std::string_view entries;
    std::array<std::size_t, 3> widths{};  // Of the fields in a stream; none in a table.

    std::size_t width() const { return widths[0] + widths[1] + widths[2]; }
  };
  struct Place {
    bool is_compressed = false;
    std::size_t offset = 0;  // In the file, or else the number of the object stream.
  };
  using ObjectStream = std::unordered_map<std::size_t, std::string_view>;

  Object read_table(std::string_view text);
  Object read_stream_table(std::string_view text);
  std::optional<Place> place_of(std::size_t number) const;
  std::string_view from(std::size_t offset) const;
  std::string_view decode(const Object& dictionary, std::string_view after_dictionary);
  const ObjectStream& object_stream(std::size_t number);

  std::string_view file_;
  Object catalog_;
  std::vector<Section> sections_;  // The newest first.
  std::deque<std::string> decoded_;
  std::unordered_map<std::size_t, ObjectStream> object_streams_;
  bool is_opening_stream_ = false;
};

}  // namespace bifolio::pdf
