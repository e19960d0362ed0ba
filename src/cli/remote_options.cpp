#include "cli/remote_options.h"

namespace bifolio::cli {

void RemoteOptions::add_to(CLI::App& app) {
  constexpr const char* kGroup = "NextPDF Connect";
  app.add_flag("--remote", remote_,
               "Upload to the server in NEXTPDF_BASE_URL; the default is to read locally")
      ->group(kGroup);
  app.add_option("--base-url", base_url_, "Upload to this server")->type_name("URL")->group(kGroup);
  app.add_option("--api-key", api_key_, "Its key (default: NEXTPDF_API_KEY)")
      ->type_name("KEY")
      ->group(kGroup);
}

std::optional<tools::nextpdf::Remote> RemoteOptions::remote() const {
  if (!remote_ && base_url_.empty()) return std::nullopt;
  return tools::nextpdf::Remote{base_url_.empty() ? input::environment("NEXTPDF_BASE_URL") : base_url_,
                                api_key_.empty() ? input::environment("NEXTPDF_API_KEY") : api_key_};
}

}  // namespace bifolio::cli
