#include "pdf/objects.h"

#include <algorithm>
#include <charconv>
#include <climits>
#include <memory>
#include <unordered_set>

#include <libdeflate.h>

#include "model/error.h"
#include "model/limits.h"
#include "pdf/syntax.h"

namespace bifolio::pdf {
namespace {

constexpr std::size_t kLatestHeader = 1024;  // Bytes. Offsets count from the header.
constexpr std::size_t kTableEntry = 20, kTableOffset = 10, kTableKind = 17;  // Bytes in an entry.
constexpr std::size_t kUsualStream = 1 << 16, kLargestStream = 64 * limits::kMebibyte;
constexpr std::size_t kFirstPngPredictor = 10;

void expect(bool holds) {
  if (!holds) fail(ErrorCode::damaged, "an object of the PDF is damaged or encrypted");
}

std::size_t required(std::optional<std::size_t> integer) {
  expect(integer.has_value());
  return integer.value_or(0);
}

// Removes `12 0 obj`, and returns the number.
std::size_t take_object_header(std::string_view& text) {
  const std::size_t number = required(to_integer(take_token(text)));
  take_token(text);
  expect(take_token(text) == "obj");
  return number;
}

// Deflated data marks its own end, so `bytes` may run on.
std::string inflate(std::string_view bytes) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  for (std::size_t room = kUsualStream;; room *= 4) {
    const auto buffer = std::make_unique_for_overwrite<char[]>(room);
    std::size_t used = 0, size = 0;
    const libdeflate_result result = libdeflate_zlib_decompress_ex(inflater.get(), bytes.data(), bytes.size(),
                                                                   buffer.get(), room, &used, &size);
    if (result == LIBDEFLATE_SUCCESS) return {buffer.get(), size};
    expect(result == LIBDEFLATE_INSUFFICIENT_SPACE && room < kLargestStream);
  }
}

// Of PNG's ways to predict a row, cross-references use none, or the row above.
std::string without_prediction(std::string_view rows, std::size_t width) {
  constexpr char kUnpredicted = 0, kUp = 2;
  std::string plain;
  for (; rows.size() > width; rows.remove_prefix(width + 1)) {
    expect(rows[0] == kUnpredicted || rows[0] == kUp);
    const std::size_t start = plain.size();
    plain += rows.substr(1, width);
    if (rows[0] != kUp || start == 0) continue;
    for (std::size_t i = start; i < plain.size(); ++i)
      plain[i] = static_cast<char>(plain[i] + plain[i - width]);
  }
  return plain;
}

std::size_t big_endian(std::string_view bytes) {
  std::size_t value = 0;
  for (const unsigned char byte : bytes) value = value << CHAR_BIT | byte;
  return value;
}

Object only_item(const Object& value) {
  if (!value.is_array()) return value;
  const std::vector<Object> items = value.items();
  expect(items.size() == 1);
  return items[0];
}

}  // namespace

Object::Object(std::string_view text, Objects& objects) : text_(text), objects_(&objects) {
  if (text.ends_with('R'))
    if (const auto number = to_integer(take_token(text))) text_ = objects.text_of(*number);
  if (text_ == "null") text_ = {};
}

Object Object::operator[](std::string_view key) const {
  std::string_view rest = text_;
  if (take_token(rest) != "<<") return {};
  for (std::string_view name = take_token(rest); name.starts_with('/'); name = take_token(rest))
    if (const std::string_view value = take_value(rest); name.substr(1) == key) return {value, *objects_};
  return {};
}

std::vector<std::string_view> Object::members() const {
  std::string_view rest = text_;
  const bool has_keys = take_token(rest) == "<<";
  std::vector<std::string_view> members;
  while (!has_keys || take_token(rest).starts_with('/')) {
    const std::string_view value = take_value(rest);
    if (value.empty() || value == "]") break;
    members.push_back(value);
  }
  return members;
}

std::vector<Object> Object::items() const {
  std::vector<Object> items;
  for (const std::string_view member : members()) items.emplace_back(member, *objects_);
  return items;
}

std::optional<std::size_t> Object::integer() const { return to_integer(text_); }

std::optional<float> Object::number() const {
  const std::string_view digits = text_.substr(text_.starts_with('+') ? 1 : 0);
  float value = 0;
  if (std::from_chars(digits.begin(), digits.end(), value).ec != std::errc{}) return {};
  return value;
}

Objects::Objects(std::string_view file) {
  const std::size_t header = file.substr(0, kLatestHeader).find("%PDF"), last = file.rfind("startxref");
  expect(header != std::string_view::npos && last != std::string_view::npos);
  file_ = file.substr(header);
  std::string_view end = file.substr(last);
  take_token(end);
  std::vector<Object> trailers;
  std::unordered_set<std::size_t> seen;
  for (auto offset = to_integer(take_token(end)); offset && *offset > 0 && seen.insert(*offset).second;) {
    std::string_view text = from(*offset);
    trailers.push_back(take_token(text) == "xref" ? read_table(text) : read_stream_table(from(*offset)));
    if (const auto hybrid = trailers.back()["XRefStm"].integer()) read_stream_table(from(*hybrid));
    offset = trailers.back()["Prev"].integer();
  }
  for (const Object& trailer : trailers)
    if (!catalog_) catalog_ = trailer["Root"];
  expect(static_cast<bool>(catalog_));
}

Object Objects::read_table(std::string_view text) {
  for (std::string_view first = take_token(text); first != "trailer"; first = take_token(text)) {
    const std::size_t count = required(to_integer(take_token(text)));
    text.remove_prefix(std::min(text.find_first_not_of(" \r\n"), text.size()));
    expect(count <= text.size() / kTableEntry);
    sections_.push_back({required(to_integer(first)), count, text});
    text.remove_prefix(count * kTableEntry);
  }
  return {take_value(text), *this};
}

Object Objects::read_stream_table(std::string_view text) {
  take_object_header(text);
  const Object trailer(take_value(text), *this);
  const std::vector<Object> fields = trailer["W"].items();
  Section section{.entries = decode(trailer, text)};
  expect(fields.size() == section.widths.size());
  std::ranges::transform(fields, section.widths.begin(),
                         [](const Object& w) { return required(w.integer()); });
  const std::size_t width = section.width();
  expect(width > 0 && std::ranges::max(section.widths) <= sizeof(std::size_t));
  const auto add = [&](std::optional<std::size_t> first, std::optional<std::size_t> count) {
    section.first = required(first);
    section.count = std::min(required(count), section.entries.size() / width);
    sections_.push_back(section);
    section.entries.remove_prefix(section.count * width);
  };
  const std::vector<Object> index = trailer["Index"].items();
  if (index.empty()) add(0, trailer["Size"].integer());
  for (std::size_t i = 0; i + 1 < index.size(); i += 2) add(index[i].integer(), index[i + 1].integer());
  return trailer;
}

// A free entry is passed over, since a hybrid file marks its compressed objects as free.
std::optional<Objects::Place> Objects::place_of(std::size_t number) const {
  constexpr std::size_t kInUse = 1, kCompressed = 2;
  for (const Section& section : sections_) {
    if (number < section.first || number - section.first >= section.count) continue;
    if (section.width() == 0) {
      const std::string_view entry = section.entries.substr((number - section.first) * kTableEntry);
      if (entry[kTableKind] == 'n') return Place{false, required(to_integer(entry.substr(0, kTableOffset)))};
      continue;
    }
    const std::string_view entry = section.entries.substr((number - section.first) * section.width());
    const std::size_t kind = section.widths[0] == 0 ? kInUse : big_endian(entry.substr(0, section.widths[0]));
    if (kind == kInUse || kind == kCompressed)
      return Place{kind == kCompressed, big_endian(entry.substr(section.widths[0], section.widths[1]))};
  }
  return {};
}

std::string_view Objects::from(std::size_t offset) const {
  expect(offset < file_.size());
  return file_.substr(offset);
}

std::string_view Objects::decode(const Object& dictionary, std::string_view after_dictionary) {
  std::string_view data = after_dictionary;
  expect(take_token(data) == "stream" && !data.empty());
  data.remove_prefix(data.starts_with("\r\n") ? 2 : 1);
  const Object filter = only_item(dictionary["Filter"]), options = only_item(dictionary["DecodeParms"]);
  if (!filter) return data;
  expect(filter.is_name("FlateDecode"));
  std::string plain = inflate(data);
  if (const std::size_t predictor = options["Predictor"].integer().value_or(1); predictor > 1) {
    expect(predictor >= kFirstPngPredictor);
    plain = without_prediction(plain, options["Columns"].integer().value_or(1));
  }
  return decoded_.emplace_back(std::move(plain));
}

const Objects::ObjectStream& Objects::object_stream(std::size_t number) {
  if (const auto found = object_streams_.find(number); found != object_streams_.end()) return found->second;
  // A stream's own entries may not lie in another stream, which could go on for ever.
  const std::optional<Place> place = place_of(number);
  expect(!std::exchange(is_opening_stream_, true) && place && !place->is_compressed);
  std::string_view text = from(place.value_or(Place{}).offset);
  expect(take_object_header(text) == number);
  const Object dictionary(take_value(text), *this);
  const std::string_view data = decode(dictionary, text);
  const std::size_t first = required(dictionary["First"].integer());
  ObjectStream objects;
  for (std::string_view index = data.substr(0, first); const auto member = to_integer(take_token(index));) {
    const std::size_t offset = first + required(to_integer(take_token(index)));
    expect(offset <= data.size());
    objects.emplace(*member, data.substr(offset));
  }
  is_opening_stream_ = false;
  return object_streams_[number] = std::move(objects);
}

std::string_view Objects::text_of(std::size_t number) {
  const std::optional<Place> place = place_of(number);
  if (!place) return {};
  std::string_view text;
  if (place->is_compressed) {
    const ObjectStream& stream = object_stream(place->offset);
    expect(stream.contains(number));
    text = stream.at(number);
  } else {
    text = from(place->offset);
    expect(take_object_header(text) == number);
  }
  return take_value(text);
}

}  // namespace bifolio::pdf
