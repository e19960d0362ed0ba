#include "weights/catalogue.h"

#include <algorithm>
#include <vector>

#include "model/error.h"

namespace bifolio::weights {
namespace {

Model paddle(std::string_view name, std::string_view purpose, std::string_view revision, std::uint64_t bytes,
             std::string_view network_sha256, std::string_view configuration_sha256) {
  return {name,
          purpose,
          fmt::format("PaddlePaddle/{}_onnx", name),
          revision,
          bytes,
          {"inference.onnx", network_sha256},
          {"inference.yml", configuration_sha256}};
}

// Paddle publishes no ONNX export of these two, and the MinerU project does.
Model mineru(std::string_view name, std::string_view purpose, std::uint64_t bytes, RemoteFile network,
             RemoteFile configuration) {
  return {name,
          purpose,
          "opendatalab/MinerU-4_models_onnx",
          "358310b4f64b95f9fefc372ad899356e4111f376",
          bytes,
          network,
          configuration};
}

}  // namespace

std::span<const Model> catalogue() {
  static const std::vector<Model> kModels{
      paddle("PP-OCRv6_tiny_det", "Finds lines (on request)", "2ba1506c0380b8f0b03dd142459aac66d4421f6c",
             1'780'590, "193bab7a04fca699a6c82e6abb5b81bdb28177f0abd4062552b04908dafb19f8",
             "3ac018be6f97499a08faa3bbdeb33640968d9307f6736d152902747a9f259593"),
      paddle("PP-OCRv6_tiny_rec", "Reads lines (on request)", "2612ab37152ae0a677521bae4e1e3d4fb4cf7c30",
             4'462'639, "9ef676d6ed3c88256a2d92c640c44f25b0c40947e111b14b8be8f594091563e6",
             "66170210bad538e83fff3c4a3867e547d6bf20b50d64b20347c4b913f3034ea1"),
      paddle("PP-OCRv6_small_det", "Finds lines", "28fe5895c24fd108c19eb3e8479f4ab385fbfc62", 9'880'512,
             "d73e0058b7a8086bbd57f3d10b8bcd4ff95363f67e06e2762b5e814fe9c9410e",
             "193f435274bf9f0b5f71a929bbfbcf148282df7e633b34e7c373e8f44741b516"),
      paddle("PP-OCRv6_small_rec", "Reads lines", "b8f84f0b80c529de40b4fbb3544b84fa7233a513", 21'159'378,
             "5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634",
             "ab078671bb49f06228eadccd34f1bb501e157f7a047095ffb943ba81512c77d1"),
      paddle("PP-OCRv6_medium_det", "Finds lines (server)", "61323801669c338b7891481ec7bac61ce31b576a",
             62'032'837, "eb13b44b25bb36f89528b68720af8a61d9cf381176107f465db1757b65d086e1",
             "7298d5ead546584af2504d03355f881ac7a7bc0eb1e282d3e159277c1d0af871"),
      paddle("PP-OCRv6_medium_rec", "Reads lines (server)", "50c7eacafc52fa7bcf4194e8cd08e46f8558504b",
             76'554'979, "9c09abf0957f7968c7586464b7397b84ad2387a0497a351af40e9acc71b673ba",
             "991b700facf5b50a7de193468207d5f4255b538dde0d312ae3b7c7a9b6873129"),
      paddle("PP-OCRv5_mobile_det", "Finds lines (v5)", "e6f4fa85f00e168c862bc462aebca69eef9b3d3d", 4'826'518,
             "a431985659dc921974177a95adcfbb90fd9e51989a5e04d70d0b75f597b6e61d",
             "98069072e1b6b37d727fd9d9f11725faa46d6ea0de012f2ed26caea011c37699"),
      paddle("PP-OCRv5_mobile_rec", "Reads lines (v5)", "ed152b8b495f84de93cda5709d768548a9127622",
             16'534'782, "da72dc72ca4dc220df0dfde68c1dedc31c58d3e76a25871122e5056227d50092",
             "5dfeb2777f6d0db8177d8128a8acfcf6e6276dc4ac73ea3bf0dc06d6a5e85d8e"),
      paddle("PP-OCRv5_server_det", "Finds lines (v5, server)", "dcf248c4dcc064c6d030db241255f9e8fbc6733a",
             88'116'791, "10803475a591f7dc623e24670fb5752ec94d39a1f8cf069aac1b6f0ce19cfc85",
             "28fb721efc3634fc8aa677e474b9602cb815a91cf569ef357a7a553d7b3ce685"),
      paddle("PP-OCRv5_server_rec", "Reads lines (v5, server)", "b70df217f4fd99d14f970bad092cebe7d74cc4d1",
             84'503'027, "d9dc333c9c7b042c6dffb8e33d72b6f65c9c1d463d0a3c2f78174fea55e94752",
             "2c719dba044c4e2228aef8ff92f5f575394d75d24c16de096a33b7cfd902f66d"),
      paddle("korean_PP-OCRv5_mobile_rec", "Reads Korean", "5c6f574b8e2230adf4287b33e736d71b9fabd28e",
             13'418'787, "92f0b7785e64fc9090106a241cf4c1eb97472824558272751b88a2a4476d3a08",
             "f757fa1c40e99edcf27e9cce879b93eb2a51fa46f5ef39095689b8c37dd75998"),
      paddle("latin_PP-OCRv5_mobile_rec", "Reads the Latin script (v5)",
             "89d3a50e2c27e2e7cceeab0e944c25c807d5db4f", 8'042'023,
             "7888113072263cb471b93f66dd5e2ad70548dc526fa1ace760d0d973dd121498",
             "0bbe984570f597af3638e50bdf2e8276f3ab26a61966096538b3b0d1849f5c84"),
      paddle("eslav_PP-OCRv5_mobile_rec", "Reads Russian, Ukrainian and Belarusian",
             "9a32171fc5718746875e1a261818884517975013", 7'887'627,
             "b3018ef2b09a0250b6e0c8e871c927098363e5fd4df890cc68e8358eb0aaf1bd",
             "025039bac23eb4a308efcefa4d58eab3af440767815c6ba6938468bf6353ee5a"),
      paddle("cyrillic_PP-OCRv5_mobile_rec", "Reads the Cyrillic script",
             "2cef88145434beb8afa9dd82d77d799eb1ad7b29", 8'048'799,
             "5371ee1ddaa7983cc62d0818d99e982b6804638c85e4f960d59a574094e172e5",
             "5c76cc91fa98410178a09f498db10050d0ec1634a660053d3005ab7be581f501"),
      paddle("arabic_PP-OCRv5_mobile_rec", "Reads the Arabic script",
             "14aaedcd75825982689ecf5cd64ab33ee083215a", 7'998'947,
             "799113ebf267fbe742deb99eb36e8d42c9ddc5291ceacf92add41b4d52a59110",
             "21368419e6c016c31db55d316d59e11c128e1913e6e6fe10287084710043d3a6"),
      paddle("devanagari_PP-OCRv5_mobile_rec", "Reads Devanagari", "251aec19e36739540d35e2cc943f6aa7503b98e5",
             7'912'311, "cb789212ce96c69d3e74728ae4309d179281d68cb3945d0616b67cafab41c986",
             "9bd172dd26440c8ce94d1cde5d5baea6aefdc7cf3c5c8492e0beedef656d4e54"),
      paddle("th_PP-OCRv5_mobile_rec", "Reads Thai", "1d4adbbafb1034a2fd6618498575b81ea7b69f69", 7'891'015,
             "27618be66018f8598ac0a526a593f9f1cebf794e7eded93428e8fb016e537f5f",
             "f6ba7fefc38ca1ff398ddafa75d67d16e0b3757c4e6c833adffee98a981766c9"),
      paddle("el_PP-OCRv5_mobile_rec", "Reads Greek", "8152b89d2ee0e1d4c92decab75fe75e5e3d836b6", 7'808'735,
             "2acf17fcaea2bc81b878e311e6263b8885f48bb03796f75f9f30ed3242bbaa6d",
             "17d85b2fe2d2f24cd4ab07bcbc33e0c126859b956ced36e281dc65e2d0c1f0bf"),
      paddle("PP-DocLayoutV3", "Finds regions and their order (server)",
             "46bbdf188bb0a772c08aed74882ce7e51a8f1ea6", 130'502'049,
             "45bf71750b00739a41fc209f132eb104a4d6b5bb29483c9078164d8b87cf28ba",
             "506fcfac13b3b546ae40d7886b44126420f392adb694e3f8bb6a6286a1f90fdc"),
      mineru("seal_PP-OCRv4_det", "Finds the curved lines of seals", 4'769'171,
             {"OCR/paddleocr/seal_PP-OCRv4_det_infer.onnx",
              "3e190df84542c2756975febe8f73603b587a23c7f7badfdd3fc8a986540d5bc0"},
             {"OCR/paddleocr/seal_PP-OCRv4_det_inference.yml",
              "e5b8dd5a727602bdd526d9db152cc767bc761198c453460df7c8f7ae59d2ea3c"}),
      mineru("PP-FormulaNet_plus-M", "Turns formulas into TeX (server)", 591'263'297,
             {"MFR/pp_formulanet_plus_m/PP-FormulaNet_plus-M.onnx",
              "20a32595c2b30282dcd069e6295e9fad96115697beb66acb9b681b814006d193"},
             {"MFR/pp_formulanet_plus_m/PP-FormulaNet_plus-M_inference.yml",
              "87b5f3d7f2b2fe553627d77b37f496608ca150ebd0ef62d362591edca47b5538"}),
  };
  return kModels;
}

const Model& find_model(std::string_view name) {
  const auto found = std::ranges::find(catalogue(), name, &Model::name);
  if (found == catalogue().end()) {
    fail(ErrorCode::bad_argument, "There is no model \"{}\". `bifolio models list` names them all.", name);
  }
  return *found;
}

}  // namespace bifolio::weights
