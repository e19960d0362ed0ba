#include "http/submission.h"

#include <algorithm>

#include "model/unicode.h"

namespace bifolio::http {
namespace {

using tools::Json;
using tools::Parameter;

class Collector {
 public:
  Collector(RequestContext& context, const std::vector<Parameter>& parameters)
      : context_(context), parameters_(parameters), files_(file_parameters(parameters)) {}

  Submission collect() && {
    const Request& request = context_.request;
    const std::string type = lower_case(request.header("content-type").value_or(""));
    for (const auto& [name, value] : request.query) arguments_[name] = valid_utf8(value);
    if (request.read_form) {
      take_form(request.read_form());
    } else if (type.starts_with("application/json")) {
      arguments_.update(json_body(request));
    } else if (const std::string body = request.read_body(); !body.empty()) {
      if (type.starts_with("application/x-www-form-urlencoded")) refuse_fields(body);
      attach(files_.front(), "upload", body);
    }
    Json arguments = tools::checked(parameters_, std::move(arguments_));
    for (const std::string& file : files_) recall(arguments[file].get_ref<const std::string&>());
    return {std::move(arguments), input::SourceResolver(std::move(policy_))};
  }

 private:
  void take_form(const std::vector<FormPart>& parts) {
    for (auto part = parts.begin(); part != parts.end(); ++part) {
      if (std::ranges::contains(parts.begin(), part, part->name, &FormPart::name)) {
        fail(ErrorCode::bad_argument, "the form has more than one {:.60}", valid_utf8(part->name));
      }
      if (!part->file_name.empty() && std::ranges::contains(files_, part->name)) {
        attach(part->name, valid_utf8(part->file_name), part->content);
      } else {
        arguments_[part->name] = valid_utf8(part->content);
      }
    }
  }

  // curl gives a bare file this type too, so only the body tells them apart. Read as a file, the arguments
  // would come back as its text.
  void refuse_fields(std::string_view body) const {
    const auto opens_body = [&](const Parameter& parameter) {
      return body.starts_with(parameter.name + '=') ||
             body.starts_with(fmt::format("{{\"{}\"", parameter.name));
    };
    if (std::ranges::any_of(parameters_, opens_body)) {
      fail(ErrorCode::bad_argument,
           "the body holds arguments; send them with Content-Type application/json or multipart/form-data");
    }
  }

  void attach(const std::string& argument, std::string name, std::string_view bytes) {
    if (policy_.attachments.contains(name)) name = fmt::format("{} ({})", name, argument);
    const input::Source source = input::make_source(name, bytes);
    policy_.attachments.emplace(name, source);
    arguments_[argument] = name;
    if (argument != "source" || context_.request.header("bifolio-keep") != "true") return;
    const std::string& kept = context_.reply_headers["Bifolio-Kept"] =
        std::string(KeptFiles::kPrefix) + unguessable_id();
    context_.service.kept_files.keep(kept, source, Clock::now());
  }

  void recall(const std::string& name) {
    if (!name.starts_with(KeptFiles::kPrefix) || policy_.attachments.contains(name)) return;
    policy_.attachments.emplace(name, context_.service.kept_files.find(name, Clock::now()));
  }

  RequestContext& context_;
  const std::vector<Parameter>& parameters_;
  std::vector<std::string> files_;
  input::Policy policy_ = context_.service.policy;
  Json arguments_ = Json::object();
};

}  // namespace

std::vector<std::string> file_parameters(const std::vector<Parameter>& parameters) {
  std::vector<std::string> names;
  for (const char* name : {"source", "original", "modified"}) {
    if (std::ranges::contains(parameters, name, &Parameter::name)) names.emplace_back(name);
  }
  return names;
}

Submission submission_of(RequestContext& context, const std::vector<Parameter>& parameters) {
  return Collector(context, parameters).collect();
}

Json json_body(const Request& request) {
  std::optional<Json> body = tools::parse_json(request.read_body());
  if (!body || !body->is_object()) fail(ErrorCode::bad_argument, "the body must be a JSON object");
  return std::move(*body);
}

}  // namespace bifolio::http
