# A GitLab job that gates configs. The logic is in ci/gate, and docs/pipelines.md explains the inputs.
spec:
  inputs:
    configs:
      description: Configs or folders of them, one a line.
    args:
      description: More flags of `lodbench run`, such as --allow-commands. Quotes group words.
      default: ""
    cache:
      description: Whether trials are kept for later jobs. auto keeps none if commands are allowed.
      options: [auto, always, never]
      default: auto
    name:
      description: Names the job, its report and its cache.
      regex: ^[A-Za-z0-9][A-Za-z0-9_-]*$
      default: lodbench
    program:
      description: A lodbench that is already there, by its path or its name. Then no program is downloaded.
      default: ""
    release:
      description: The URL of a release's files, or with `script` their folder.
      default: ""
    script:
      description: Your own copy of ci/gate. By default it is downloaded from the release.
      default: ""
    sha256:
      description: The checksum that the archive must have. By default it is the one in the release's SHA256SUMS.
      default: ""
    stage:
      description: The stage of the job.
      default: test
---
"$[[ inputs.name ]]":
  stage: $[[ inputs.stage ]]
  variables:
    LODBENCH_ARGS: $[[ inputs.args ]]
    LODBENCH_CACHE: $[[ inputs.cache ]]
    LODBENCH_CONFIGS: $[[ inputs.configs ]]
    LODBENCH_NAME: $[[ inputs.name ]]
    LODBENCH_PROGRAM: $[[ inputs.program ]]
    LODBENCH_RELEASE: $[[ inputs.release ]]
    LODBENCH_SCRIPT: $[[ inputs.script ]]
    LODBENCH_SHA256: $[[ inputs.sha256 ]]
  # GitLab includes only YAML, so the job has to fetch the script.
  script:
    - |
      if [ -z "$LODBENCH_SCRIPT" ]; then
        LODBENCH_SCRIPT=$(mktemp)
        curl --fail --silent --show-error --location --retry 3 --output "$LODBENCH_SCRIPT" \
          --url "${LODBENCH_RELEASE:?give the input release, or both script and program}/lodbench-gate" || exit 2
      fi
    - bash "$LODBENCH_SCRIPT"
  cache:
    key: $CI_JOB_NAME_SLUG
    paths: [".$[[ inputs.name ]]-cache/"]
    when: always
  artifacts:
    when: always
    expose_as: $[[ inputs.name ]] report
    paths: ["$[[ inputs.name ]]-report/"]
    reports:
      junit: $[[ inputs.name ]]-report/junit.xml
