// Google Benchmark's JSON.
#include <vector>

#include "runners/formats/samples/common/google_benchmark.hpp"
#include "runners/formats/samples/formats.hpp"

namespace lodbench::runner {
namespace {

bool is_google_benchmark_json(const SampleContent& content) {
  return content.document()["benchmarks"].is_list();
}

SampleSet read_google_benchmark_json(const SampleContent& content, const SampleInput& input) {
  const Value& document = content.document();
  std::vector<RunObject> rows;
  for (const Value& row : document["benchmarks"].list())
    rows.push_back({row.fields(), item_place("benchmarks", rows.size())});
  SampleSet set = samples_of_google_benchmark(rows, input);
  for (const char* key : {"host_name", "num_cpus", "caches"}) set.machine.append(key, document["context"][key]);
  return set;
}

}  // namespace

SampleFormat google_benchmark_json_format() {
  return {is_google_benchmark_json, read_google_benchmark_json};
}

}  // namespace lodbench::runner
