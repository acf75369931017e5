# What a model reads beside the planner's prompt, where its provider needs it.
compact: Answer with compact JSON on one line, with no indentation and no code fence.
schema: "Answer with only a JSON object, unfenced, of this schema: {schema}"
tool: Give your answer.
