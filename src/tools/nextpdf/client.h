// What the `nextpdf_*` tools and the commands of the same names do: each asks one Connect operation, here or
// remotely, and reshapes the answer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/nextpdf/remote.h"

namespace bifolio::tools::nextpdf {

struct Query {
  Operation operation;
  std::vector<std::string> paths;
  Json request = Json::object();
  Json (*shape)(Json body);
};

// The arguments are named as those of the tools.
Query text_query(const Json& arguments);  // Gives {blocks}, of which callers print the bare array.
Query tables_query(const Json& arguments);
Query ast_query(const Json& arguments);
Query info_query(const Json& arguments);
Query search_query(const Json& arguments);
Query outline_query(const Json& arguments);
Query diff_query(const Json& arguments);

// Nothing leaves the machine unless there is a `remote`.
Answer ask(const Query& query, const std::optional<Remote>& remote, const Context& context);

}  // namespace bifolio::tools::nextpdf
