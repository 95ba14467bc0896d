// The list of the formats of sample files. To add one, write a source file in this folder that defines
// `SampleFormat NAME_format()`, and add its NAME to the list.
#pragma once

#include "runners/formats/samples/common/content.hpp"
#include "runners/formats/samples/sample_set.hpp"

namespace lodbench::runner {

struct SampleFormat {
  /// Whether the content is meant to be in this format, even if it is damaged. It reports nothing.
  bool (*recognises)(const SampleContent& content);
  /// Reports what is wrong through `input`, and what it returns is then of no use. `read_samples` goes on to drop the
  /// groups that are ignored, and to refuse a seed that repeats and a file without numbers.
  SampleSet (*read)(const SampleContent& content, const SampleInput& input);
};

/// The first that recognises a file reads it, so each tool's format stands before the plain one that would take it too.
#define LODBENCH_SAMPLE_FORMATS(FORMAT) \
  FORMAT(lodbench_result)               \
  FORMAT(google_benchmark_json)         \
  FORMAT(google_benchmark_csv)          \
  FORMAT(hyperfine_json)                \
  FORMAT(hyperfine_csv)                 \
  FORMAT(jmh_json)                      \
  FORMAT(jmh_csv)                       \
  FORMAT(json_lines)                    \
  FORMAT(json_runs)                     \
  FORMAT(long_table)                    \
  FORMAT(wide_table)

#define LODBENCH_DECLARE_SAMPLE_FORMAT(name) SampleFormat name##_format();
LODBENCH_SAMPLE_FORMATS(LODBENCH_DECLARE_SAMPLE_FORMAT)
#undef LODBENCH_DECLARE_SAMPLE_FORMAT

}  // namespace lodbench::runner
