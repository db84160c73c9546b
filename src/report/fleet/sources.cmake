target_sources(gpuvet_core PRIVATE
    report/fleet/facts.c
    report/fleet/filter.c
    report/fleet/fleet.c
    report/fleet/history.c
    report/fleet/identity.c
    report/fleet/nodes.c
    report/fleet/one_report.c
    report/fleet/rank.c
    report/fleet/rows.c
    report/fleet/test_set.c
    report/fleet/wording.c
    report/html/fleet.c
    report/json/fleet.c
    report/read_fleet.c
    report/text/fleet.c)

gpuvet_embed(report/html/fleet.css report/html/fleet.c)
gpuvet_embed(report/html/fleet.js report/html/fleet.c)

# The page's policy allows its script by this hash. Browsers hash it with "\n" for line endings.
file(READ "${CMAKE_CURRENT_SOURCE_DIR}/report/html/fleet.js" script)
string(REPLACE "\r\n" "\n" script "${script}")
string(SHA256 script_hash "${script}")
string(REGEX REPLACE "(..)" "0x\\1," script_hash "${script_hash}")
file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/embedded/fleet_js_sha256.inc"
     CONTENT "${script_hash}\n")
