// An operation, defined once. MCP schemas, argument checks and the HTTP routes all come from it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine.h"
#include "input/source_resolver.h"
#include "model/error.h"
#include "tools/json.h"

namespace bifolio::tools {

struct Parameter {
  enum class Type { string, integer, number, boolean };

  std::string name;
  Type type = Type::string;
  std::string description;
  bool required = false;
  Json default_value;  // Used when the caller gives none. Null leaves the argument absent.
  std::vector<std::string> choices;
  std::optional<double> minimum, maximum;
};

// What a handler works with, for one call.
struct Context {
  engine::Engine& engine;
  const input::SourceResolver& resolver;
  engine::Control control;
};

struct Reply {
  std::string text;
  std::optional<Json> structured;
  std::optional<EncodedImage> image;
  bool is_error = false;
  std::string remark;  // Follows `text` as a block of its own, where the shape of `text` has no room for it.
};

struct Tool {
  std::string name;
  std::string description;
  std::vector<Parameter> parameters;
  // Gets arguments that are checked and have their defaults. Fails by throwing.
  std::function<Reply(const Json& arguments, const Context& context)> run;
  // Shapes a failure for tools whose errors have a documented body. Without it, the reply is the message.
  std::function<Reply(const Error& error, const Json& arguments)> error_reply;
  Json output_schema;
  bool has_budget = true;  // False where the reply grows with the document.
};

// The JSON Schema of the arguments.
Json schema_of(const std::vector<Parameter>& parameters);

// The arguments in their declared types, with defaults; fails with `bad_argument`. Forms and workflow tools
// have only text, so "5" and "true" stand for a number and a boolean, and "" for an argument not given.
Json checked(const std::vector<Parameter>& parameters, Json arguments);

// Checks the arguments and runs the tool. Every failure but cancellation becomes a reply with `is_error`.
Reply call(const Tool& tool, const Json& arguments, const Context& context);

}  // namespace bifolio::tools
