# Uses the system's Catch2 and nlohmann_json, or else installs the pinned ones from conda-forge.
find_package(Catch2 3 QUIET)
find_package(nlohmann_json 3 QUIET)
if(NOT Catch2_FOUND OR NOT nlohmann_json_FOUND)
  execute_process(COMMAND node ${PROJECT_SOURCE_DIR}/wasm/scripts/bootstrap.ts install-test-libraries
    OUTPUT_VARIABLE prefix OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  find_package(Catch2 3 REQUIRED PATHS ${prefix})
  find_package(nlohmann_json 3 REQUIRED PATHS ${prefix})
endif()

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(core_tests ${test_sources})
target_link_libraries(core_tests PRIVATE core Catch2::Catch2WithMain nlohmann_json::nlohmann_json)
target_precompile_headers(core_tests PRIVATE <catch2/catch_test_macros.hpp> <nlohmann/json.hpp>)
target_compile_definitions(core_tests PRIVATE TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data/")

include(Catch)
catch_discover_tests(core_tests)
