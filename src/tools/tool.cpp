#include "tools/tool.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

#include <fmt/ranges.h>

#include "model/unicode.h"

namespace bifolio::tools {
namespace {

using Type = Parameter::Type;

// An argument may be a whole file in base64, which no message should repeat.
constexpr std::size_t kQuotedBytes = 60;

std::string_view type_name(Type type) {
  constexpr std::array kNames = {"string", "integer", "number", "boolean"};
  return kNames[static_cast<int>(type)];
}

[[noreturn]] void refuse(const Parameter& parameter, std::string_view expected, const Json& value) {
  const std::string given = compact(value);
  fail(ErrorCode::bad_argument, "{} must be {}, not {}{}", parameter.name, expected,
       valid_utf8(given.substr(0, kQuotedBytes)), given.size() > kQuotedBytes ? "…" : "");
}

bool is_absent(const Parameter& parameter, const Json& value) {
  if (value.is_null()) return true;
  return !parameter.required && value.is_string() && value.get_ref<const std::string&>().empty();
}

Json checked_string(const Parameter& parameter, Json value) {
  if (!value.is_string()) refuse(parameter, "a string", value);
  if (parameter.choices.empty()) return value;
  std::string choice = lower_case(trimmed(value.get_ref<const std::string&>()));
  if (!std::ranges::contains(parameter.choices, choice)) {
    refuse(parameter, fmt::format("one of {}", fmt::join(parameter.choices, ", ")), value);
  }
  return choice;
}

Json checked_number(const Parameter& parameter, const Json& value) {
  const bool whole = parameter.type == Type::integer;
  if (!value.is_number()) refuse(parameter, whole ? "an integer" : "a number", value);
  const double number = value.get<double>();
  if (whole && number != std::trunc(number)) refuse(parameter, "an integer", value);
  const double least = parameter.minimum.value_or(std::numeric_limits<int>::min());
  const double most = parameter.maximum.value_or(std::numeric_limits<int>::max());
  if (number < least) refuse(parameter, fmt::format("at least {}", least), value);
  if (number > most) refuse(parameter, fmt::format("at most {}", most), value);
  return whole ? Json(static_cast<long>(number)) : Json(number);
}

Json checked_value(const Parameter& parameter, Json value) {
  if (parameter.type == Type::string) return checked_string(parameter, std::move(value));
  if (value.is_string()) value = parse_json(lower_case(value.get_ref<const std::string&>())).value_or(value);
  if (parameter.type != Type::boolean) return checked_number(parameter, value);
  if (!value.is_boolean()) refuse(parameter, "true or false", value);
  return value;
}

Json bound(const Parameter& parameter, double value) {
  return parameter.type == Type::integer ? Json(static_cast<long>(value)) : Json(value);
}

}  // namespace

Json schema_of(const std::vector<Parameter>& parameters) {
  Json schema = {{"type", "object"}, {"properties", Json::object()}};
  for (const Parameter& parameter : parameters) {
    Json property = {{"type", type_name(parameter.type)}};
    if (!parameter.description.empty()) property["description"] = parameter.description;
    if (!parameter.choices.empty()) property["enum"] = parameter.choices;
    if (!parameter.default_value.is_null()) property["default"] = parameter.default_value;
    if (parameter.minimum) property["minimum"] = bound(parameter, *parameter.minimum);
    if (parameter.maximum) property["maximum"] = bound(parameter, *parameter.maximum);
    schema["properties"][parameter.name] = std::move(property);
    if (parameter.required) schema["required"].push_back(parameter.name);
  }
  return schema;
}

Json checked(const std::vector<Parameter>& parameters, Json arguments) {
  if (arguments.is_null()) arguments = Json::object();
  if (!arguments.is_object()) fail(ErrorCode::bad_argument, "the arguments must be a JSON object");
  const auto names = parameters | std::views::transform(&Parameter::name);
  for (const auto& argument : arguments.items()) {
    if (std::ranges::contains(names, argument.key())) continue;
    fail(ErrorCode::bad_argument, "unknown argument \"{}\"; the arguments are: {}",
         valid_utf8(argument.key().substr(0, kQuotedBytes)),
         names.empty() ? "none" : fmt::to_string(fmt::join(names, ", ")));
  }

  Json result = roomy_object(parameters.size());
  for (const Parameter& parameter : parameters) {
    const auto given = arguments.find(parameter.name);
    if (given != arguments.end() && !is_absent(parameter, *given)) {
      result[parameter.name] = checked_value(parameter, std::move(*given));
    } else if (parameter.required) {
      fail(ErrorCode::bad_argument, "{} is required", parameter.name);
    } else if (!parameter.default_value.is_null()) {
      result[parameter.name] = parameter.default_value;
    }
  }
  return result;
}

Reply call(const Tool& tool, const Json& arguments, const Context& context) {
  try {
    return tool.run(checked(tool.parameters, arguments), context);
  } catch (const std::exception& exception) {
    const Error error = as_error(exception);
    if (error.code() == ErrorCode::cancelled) throw;
    // Some hosts ignore `isError`, so the text has to say that it is one.
    Reply reply = tool.error_reply ? tool.error_reply(error, arguments)
                                   : Reply{.text = fmt::format("Error: {}", error.what())};
    reply.is_error = true;
    return reply;
  }
}

}  // namespace bifolio::tools
