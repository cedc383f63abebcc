# Include this file, and set EMR_LINT_SOURCE to what pip should install, such as git+https://HOST/emr-lint.git@v0.2.0.
emr-lint:
  # GitLab starts no pipeline for a .post job alone. So this one joins the pipelines that the project has, and
  # never makes a merge request pipeline that would pass in place of a failing branch pipeline.
  stage: .post
  needs: []
  image: python:3.12
  variables:
    GIT_DEPTH: "0"
    PIP_CACHE_DIR: $CI_PROJECT_DIR/.cache/emr-lint
  cache:
    key: emr-lint
    paths: [.cache/emr-lint]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH
  before_script:
    - pip install --quiet "${EMR_LINT_SOURCE:?Set it to the git URL or path of emr-lint.}"
  script:
    # GitLab tells new from resolved by comparing two branches' reports, so both must be full scans.
    - emr-lint check --warn-only --max-findings 1000000 --format gitlab --output gl-code-quality-report.json
    # A merged-results pipeline builds on the target's tip, and any other on the merge base.
    - |
      base="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
      range=""
      if [ -n "$base" ]; then
        git cat-file -e "$base" 2>/dev/null || git fetch --quiet origin "$base"
        # A backport is not blamed for what the default branch has accepted.
        git fetch --quiet origin "+refs/heads/$CI_DEFAULT_BRANCH:refs/remotes/origin/$CI_DEFAULT_BRANCH" || true
        range="$base..HEAD"
      elif [ -n "$CI_COMMIT_BRANCH" ] && [ "$CI_COMMIT_BRANCH" != "$CI_DEFAULT_BRANCH" ] && [ "$CI_COMMIT_REF_PROTECTED" != true ]; then
        target="${EMR_LINT_TARGET_BRANCH:-$CI_DEFAULT_BRANCH}"
        git fetch --quiet origin "+refs/heads/$target:refs/remotes/origin/$target"
        if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
          git fetch --quiet --unshallow origin "$(git rev-parse HEAD)" "refs/heads/$target"
        fi
        range="origin/$target...HEAD"
      fi
      if [ -n "$range" ]; then emr-lint check --diff "$range"; fi
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
