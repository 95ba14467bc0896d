// The list of the formats of record files. To add one, write a source file in this folder that defines
// `RecordFormat NAME_format()`, and add its NAME to the list.
#pragma once

#include <string_view>

#include "runners/formats/records/common/table_builder.hpp"
#include "runners/formats/records/common/text_stream.hpp"
#include "runners/formats/records/read_records.hpp"

namespace lodbench::runner::record_files {

struct RecordFormat {
  std::string_view name;
  RecordsKind kind;
  /// Whether the start of the text is meant to be in this format, even if it is damaged.
  bool (*recognises)(const TextStream& text);
  /// Gives `table` its columns and rows, or throws a Fault. It is called only for a text that was recognised.
  void (*read)(TextStream& text, TableBuilder& table);
};

/// The first that recognises a file reads it, so each format stands before a more general one that would take it too.
#define LODBENCH_RECORD_FORMATS(FORMAT) \
  FORMAT(sumo_tripinfo)                 \
  FORMAT(sumo_edge_data)                \
  FORMAT(sumo_summary)                  \
  FORMAT(capframex_json)                \
  FORMAT(plain_json_lines)              \
  FORMAT(capframex_csv)                 \
  FORMAT(frameview)                     \
  FORMAT(ocat)                          \
  FORMAT(presentmon)                    \
  FORMAT(mangohud)                      \
  FORMAT(unreal)                        \
  FORMAT(plain_csv)

#define LODBENCH_DECLARE_RECORD_FORMAT(name) RecordFormat name##_format();
LODBENCH_RECORD_FORMATS(LODBENCH_DECLARE_RECORD_FORMAT)
#undef LODBENCH_DECLARE_RECORD_FORMAT

}  // namespace lodbench::runner::record_files
