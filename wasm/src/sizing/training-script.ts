// Generates the Python program whose memory the sizing lab estimates.
import type { Settings, Tables } from "../schema/index.ts";

export type TrainingMethod = Tables<"sizing">["training"][number]["method"];
export const trainingMethods: readonly TrainingMethod[] = ["full", "lora", "qlora"];

export interface SizingResult {
  settings: Settings<"sizing">;
  tables: Pick<Tables<"sizing">, "projections">;
}

/** A Python string literal of printable ASCII, so that `text` can affect neither the program nor a terminal. */
const quotePython = (text: string): string =>
  JSON.stringify(text).replace(
    /[^ -~]/gu,
    (character) => `\\U${character.codePointAt(0)?.toString(16).padStart(8, "0")}`,
  );

/** With `lora_alpha` equal to `r` the scale is 1, as in the lesson. */
export function formatLoraConfig({ settings: { rank, targets, denseLayers }, tables }: SizingResult): string {
  // `projections` describes a layer with experts, so the MLP of a dense layer beside it is selected by name.
  const modules = tables.projections
    .filter(({ targeted, projection }) => targeted || (denseLayers > 0 && targets.some((name) => name === projection)))
    .map(({ projection }) => `"${projection}_proj"`);
  return `LoraConfig(
    r=${rank},
    lora_alpha=${rank},
    target_modules=[${modules.join(", ")}],
    task_type="CAUSAL_LM",
)`;
}

function formatModelSetup(result: SizingResult, method: TrainingMethod, checkpointing: string): string {
  const formatLoad = (extraArguments: string) =>
    `model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.bfloat16${extraArguments})`;
  const adapters = `lora_config = ${formatLoraConfig(result)}\nmodel = get_peft_model(model, lora_config)`;
  if (method === "full") return formatLoad("");
  if (method === "lora") return `${formatLoad("")}\n${adapters}`;
  return `quantization = BitsAndBytesConfig(
    load_in_4bit=True,
    bnb_4bit_quant_type="nf4",
    bnb_4bit_use_double_quant=True,
    bnb_4bit_compute_dtype=torch.bfloat16,
)
${formatLoad(", quantization_config=quantization")}
model = prepare_model_for_kbit_training(model, use_gradient_checkpointing=${checkpointing})
${adapters}`;
}

export function formatTrainingScript(result: SizingResult, method: TrainingMethod): string {
  const { repository, batchSize, sequenceLength, optimizer } = result.settings;
  const checkpointing = result.settings.checkpointing === "on" ? "True" : "False";
  const isQuantized = method === "qlora";
  const packages = ["torch transformers accelerate", method !== "full" && "peft"];
  if (isQuantized || optimizer === "adamw_8bit") packages.push("bitsandbytes");
  const peftImport = `from peft import LoraConfig, get_peft_model${isQuantized ? ", prepare_model_for_kbit_training" : ""}\n`;
  return `# pip install ${packages.filter(Boolean).join(" ")}
import torch
${method === "full" ? "" : peftImport}from transformers import AutoModelForCausalLM, AutoTokenizer, ${isQuantized ? "BitsAndBytesConfig, " : ""}Trainer, TrainingArguments

MODEL = ${quotePython(repository || "path/to/model")}  # a Hugging Face repository or a directory
TEXT_FILE = "train.txt"
SEQUENCE_LENGTH = ${sequenceLength}

# The text is cut into sequences of equal length, so that no batch needs padding.
with open(TEXT_FILE, encoding="utf-8") as file:
    token_ids = AutoTokenizer.from_pretrained(MODEL)(file.read())["input_ids"]
if len(token_ids) < SEQUENCE_LENGTH:
    raise SystemExit(f"{TEXT_FILE} has {len(token_ids)} tokens; one sequence needs {SEQUENCE_LENGTH}.")
sequences = torch.tensor(token_ids).unfold(0, SEQUENCE_LENGTH, SEQUENCE_LENGTH)
dataset = [{"input_ids": sequence, "labels": sequence} for sequence in sequences]

${formatModelSetup(result, method, checkpointing)}

arguments = TrainingArguments(
    output_dir="fine-tuned",
    per_device_train_batch_size=${batchSize},
    gradient_checkpointing=${checkpointing},
    optim="${optimizer === "adamw" ? "adamw_torch_fused" : optimizer}",
    bf16=True,
    learning_rate=${method === "full" ? "1e-5" : "2e-4"},
    num_train_epochs=1,
    use_cpu=not torch.cuda.is_available(),
)
trainer = Trainer(model=model, args=arguments, train_dataset=dataset)
trainer.train()
trainer.save_model()
if torch.cuda.is_available():
    print(f"Peak of live tensors: {torch.cuda.max_memory_allocated() / 1e9:.2f} GB")
`;
}
