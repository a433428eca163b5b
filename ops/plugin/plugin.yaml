name: dreamlog
version: ${project.version}
description: Dreamlog, nightly memory consolidation. `dreamlog install` adds the program and its jobs.
kind: standalone
requires_hermes: ">=0.19"
provides_tools: [dream]
provides_hooks: [pre_gateway_dispatch, pre_llm_call]
