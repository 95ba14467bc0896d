// What a hunt leaves behind: the config of its find, its record in the result, and the sentences on what it covered.
#pragma once

#include <filesystem>

#include "runners/workflows/hunt/probe.hpp"

namespace lodbench::runner {

/// `config` in one world, from another first seed, and without its sweep, its searches and its baseline.
Config found_config(const Config& config, const Record& world, Seed seed);

/// The same as a document, for a file in `folder`.
Record found_document(const Config& found, const std::filesystem::path& folder);

/// The `hunt` field of a result. `found` is the place that was confirmed, if any was.
Record hunt_record(const HuntSpace& space, std::span<const Visit> visits, const std::optional<Place>& found,
                   std::size_t runs);

/// Such as "load = 0.84 and rain = 0.11", for the values that are not the config's own.
std::string changes_in_words(const HuntSpace& space, const Place& place);

/// How many worlds were tried and refused and, unless something was found, how large a fault could have been missed.
Words coverage_in_words(const HuntSpace& space, std::span<const Visit> visits, std::size_t runs, bool has_found);

}  // namespace lodbench::runner
