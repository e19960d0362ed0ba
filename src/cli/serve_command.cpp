#include "cli/serve_command.h"

#include <algorithm>
#include <memory>

#include <unistd.h>

#include "http/server.h"
#include "mcp/stdio.h"
#include "model/unicode.h"
#include "tools/catalogue.h"

namespace bifolio::cli {
namespace {

constexpr int kHighestPort = 65'535;

struct Arguments {
  bool http = false, disk_cache = false;
  std::optional<std::string> host;
  std::optional<int> port;
  std::vector<std::string> families = {"all"};
  std::vector<std::string> url_hosts;
  http::Options options;
};

using engine::variable;

bool environment_wants_http() {
  constexpr std::array<std::string_view, 4> kNames = {"streamable-http", "streamable_http", "http",
                                                      "http-streamable"};
  const std::string transport = lower_case(variable("MCP_TRANSPORT"));
  if (transport.empty() || transport == "stdio") return false;
  if (std::ranges::contains(kNames, transport)) return true;
  fail(ErrorCode::bad_argument, "MCP_TRANSPORT is \"{}\"; it must be stdio or streamable-http", transport);
}

int environment_port(int fallback) {
  const std::string text = variable("MCP_PORT");
  const tools::Json port = text.empty() ? tools::Json(fallback) : tools::parse_json(text).value_or(nullptr);
  if (!port.is_number_integer() || port < 0 || port > kHighestPort) {
    fail(ErrorCode::bad_argument, "MCP_PORT is \"{}\"; it must be a number from 0 to {}", text, kHighestPort);
  }
  return port;
}

http::Options http_options(const Arguments& arguments) {
  http::Options options = arguments.options;
  if (const std::string host = arguments.host.value_or(variable("MCP_HOST")); !host.empty())
    options.host = host;
  options.port = arguments.port ? *arguments.port : environment_port(options.port);
  options.api_keys = variable("BIFOLIO_API_KEYS");
  options.allowed_hosts = variable("MCP_ALLOWED_HOSTS");
  options.allowed_origins = variable("MCP_ALLOWED_ORIGINS");
  return options;
}

int run(const Arguments& arguments, Session& session, const RemoteOptions& remote) {
  const bool over_http = environment_wants_http() || arguments.http;
  engine::Settings settings = session.settings();
  if (over_http && !arguments.disk_cache) settings.disk_cache = false;
  settings.files_are_restricted |= over_http;
  for (const std::string& notice : settings.notices) session.complain(notice);

  // A URL may have been planted in a document that the agent read, so not even stdio reaches private hosts.
  const input::Policy policy{.any_file = !over_http,
                             .allowed_folders = session.policy().allowed_folders,
                             .allowed_hosts = arguments.url_hosts};
  const input::SourceResolver resolver(policy);
  engine::Engine engine(std::move(settings));
  mcp::Server server(tools::catalogue(arguments.families, remote.remote()), engine, resolver);
  if (over_http) {
    http::serve(http_options(arguments), engine, policy, server);
  } else {
    if (isatty(STDIN_FILENO)) session.complain("Waiting for an MCP client on standard input; see --http.");
    mcp::serve_stdio(server);
  }
  return 0;
}

void add_http_options(CLI::App& command, Arguments& arguments) {
  constexpr int kMostRequests = 1024;
  constexpr double kShortestSeconds = 0.001, kLongestSeconds = 86'400;
  http::Options& options = arguments.options;
  command.option_defaults()->group("HTTP");
  command.add_flag("--http", arguments.http, "Serve MCP, the REST APIs and the web page on one port");
  command.add_option("--host", arguments.host, "The address to listen on (default: MCP_HOST, or 127.0.0.1)");
  command.add_option("--port", arguments.port, "0 takes a free one (default: MCP_PORT, or 8000)")
      ->check(CLI::Range(0, kHighestPort));
  command.add_flag("--no-auth", options.no_auth, "Serve other machines even without BIFOLIO_API_KEYS");
  command.add_flag("--disk-cache", arguments.disk_cache, "Keep results on disk, as the commands do");
  command.add_option("--max-requests", options.max_requests, "How many may be in progress; more get 503")
      ->check(CLI::Range(1, kMostRequests))
      ->capture_default_str();
  command
      .add_option_function<double>(
          "--timeout",
          [&options](double seconds) { options.connect_time = std::chrono::duration<double>(seconds); },
          "Seconds until a Connect request gets 504")
      ->check(CLI::Range(kShortestSeconds, kLongestSeconds))
      ->default_str(fmt::to_string(options.connect_time.count()));
  command.add_flag_callback(
      "--no-heuristics", [&options] { options.heuristics = false; },
      "Connect refuses untagged PDFs with 422");
}

}  // namespace

void add_serve_command(CLI::App& app, Session& session, RemoteOptions& remote) {
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand("serve", "Serve MCP on stdio, or everything over HTTP");
  command
      .add_option("--tools", arguments->families, "The families of MCP tools to offer, separated by commas")
      ->delimiter(',')
      ->transform(CLI::IsMember(tools::kFamilies, CLI::ignore_case))
      ->default_str("all");
  session.add_common_options(command);
  command
      .add_option("--allow-url-host", arguments->url_hosts,
                  "Fetch URLs from this private host; may be repeated")
      ->allow_extra_args(false)
      ->type_name("HOST");
  remote.add_to(command);
  add_http_options(command, *arguments);
  session.on(command, [arguments, &session, &remote] { return run(*arguments, session, remote); });
}

}  // namespace bifolio::cli
