#include "runners/workflows/tune/tuned_config.hpp"

#include "runners/workflows/output/written_config.hpp"
#include "runners/workflows/tune/search.hpp"

namespace lodbench::runner {

Record tuned_config(const Config& config, const Record& setting, const std::filesystem::path& folder) {
  List variants;
  for (const Variant& given : config.variants) {
    const Variant variant = given.name == config.tune->variant ? variant_with(config, setting) : given;
    Record record{{"name", variant.name}, {"method", variant.method}};
    if (!variant.params.empty()) record.append("params", variant.params);
    variants.push_back(variant.params.empty() && variant.name == variant.method ? Value(variant.name) : Value(record));
  }
  Record document = config.document;
  document.erase("tune");
  document.set("name", config.name);
  document.set("params", config.params);
  document.set("variants", std::move(variants));
  if (config.points.size() > 1 || !config.points[0].empty()) document.set("sweep", to_list(config.points));
  return moved_to(folder, std::move(document), config);
}

}  // namespace lodbench::runner
