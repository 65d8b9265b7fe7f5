import { formatByteSize, formatNumber } from "../../util/numbers.ts";
import type { weightProblems as english } from "../en/weight-problems.ts";
import { numberSymbols } from "./formats.ts";

const formatValue = (value: number) => formatNumber(value, numberSymbols);

export const weightProblems: typeof english = {
  labTakesNoFiles: (problem) => `${problem.lab} laboratuvarı model dosyası almaz; weights laboratuvarı alır.`,
  noModelFile: () =>
    "Burada safetensors ya da GGUF dosyası yok. model.safetensors, adapter_model.safetensors ya da .gguf uzantılı bir dosya arayın.",
  notAModelFile: (problem) =>
    `"${problem.file}" ne safetensors ne de GGUF dosyası. İndirdiyseniz boş bir dosya ya da bir web sayfası inmiş olabilir; yeniden indirin.`,
  lfsPointer: (problem) =>
    `"${problem.file}" dosyanın kendisi değil, bir Git LFS işaretçisi. git lfs pull komutunu çalıştırın ya da dosyayı indirin.`,
  pickleFile: (problem) =>
    `"${problem.file}" bir PyTorch pickle dosyası; kod çalıştırabileceği için hiçbir zaman yüklenmez. Modelin safetensors dosyasını kullanın.`,
  truncatedModelFile: (problem) =>
    `"${problem.file}" eksik: ${formatValue(problem.found)} bayt, oysa başlığına göre en az ${formatValue(problem.expected)} bayt olmalı. İndirme yarıda kesilmiş olabilir.`,
  invalidModelFile: (problem) => `"${problem.file}" bozuk ya da okunamayacak kadar büyük (${problem.path}).`,
  ggufVersion: (problem) =>
    `"${problem.file}" dosyasının GGUF sürümü ${problem.given}. Yalnızca 2. ve 3. sürümün little-endian dosyaları okunur.`,
  unknownTensorType: (problem) =>
    `"${problem.file}" dosyasında, bu weightlab sürümünün tanımadığı ${problem.given} numaralı ggml türünde bir tensör var.`,
  missingShard: (problem) =>
    `Modelin dizin dosyasında adı geçen "${problem.file}" parçası eksik. Onu da ekleyin ya da parçaları dizin dosyası olmadan verin.`,
  emptyModelFile: (problem) => `"${problem.file}" boş. İndirme sürüyorsa bitmesini bekleyin.`,
  bigEndianGguf: (problem) =>
    `"${problem.file}" big-endian bir GGUF dosyası. Modelin little-endian dosyasını kullanın.`,
  incompleteShards: (problem) =>
    `"${problem.file}" parçası eksik. Modelin ya bütün parçalarını ya da yalnızca birini verin.`,
  severalModels: (problem) =>
    `"${problem.names[0]}" ile "${problem.names[1]}" aynı modelin parçaları değil. Yalnızca bir modelin dosyalarını verin.`,
  slowAdapterPattern: (problem) =>
    `adapter_config.json dosyasındaki "${problem.given}" kalıbını eşleştirmek çok uzun sürebilir. Kalıbı daha az yinelemeyle ve yinelenen grup kullanmadan yazın.`,
  duplicateTensor: (problem) =>
    `${problem.tensor} tensörü hem "${problem.names[0]}" hem "${problem.names[1]}" dosyasında var. Yalnızca bir modelin dosyalarını verin.`,
  unknownTensor: (problem) =>
    `"${problem.given}" adında kayan noktalı bir matris yok. Adlar tensors tablosunda listelenir.`,
  nonFiniteWeight: (problem) =>
    `${problem.tensor} tensörünün ${formatValue(problem.index)} indisli ağırlığı NaN ya da sonsuz. Eğitim ıraksamış ya da dosya bozulmuş olabilir.`,
  unsupportedAdapter: (problem) =>
    `Bu adaptör ${problem.name} kullanıyor (${problem.given}). Yalnızca bütün güncellemesi iki matrisle ölçek × B × A olan düz LoRA desteklenir.`,
  invalidAdapterConfig: (problem) => `adapter_config.json dosyasında ${problem.path} değeri geçersiz.`,
  invalidAdapterModule: (problem) =>
    `${problem.module} modülünde aynı rankta, kayan noktalı tam bir lora_A ve bir lora_B matrisi olmalı.`,
  adapterRankMismatch: (problem) =>
    `${problem.module} modülünün rankı ${problem.found}, oysa adapter_config.json dosyasına göre ${problem.expected}. İki dosya farklı adaptörlere ait olabilir.`,
  adapterTooLarge: (problem) =>
    `${problem.module} modülü ayrıştırılamayacak kadar büyük. Rank en çok ${formatValue(problem.maxRank)}, iki çarpanın toplamı en çok ${formatByteSize(problem.limit, numberSymbols)} olabilir.`,
  notAnAdapter: () =>
    "Bu dosyalarda lora_A ve lora_B tensörleri yok; daha düşük rankla kaydedilecek bir adaptör bulunmuyor.",
  adapterConfigRequired: () =>
    "Adaptörü kaydetmek için adapter_config.json dosyası da gerekir; PEFT adaptörü onsuz yükleyemez.",
  badTruncationRank: (problem) =>
    `Rank, 1 ile adaptörün kendi rankı (${problem.limit}) arasında bir tam sayı olmalı; verilen: ${problem.given}.`,
};
