import type { quantizationLesson as english } from "../../en/lessons/quantization.ts";

export const quantizationLesson: typeof english = {
  lessons: {
    quantization: {
      title: "Adım adım nicemleme",
      introduction: "Bir model 4 bite nasıl sığar? Her sayı sizin tohumunuzla hesaplanır.",
    },
  },
  steps: {
    fewerBits: {
      question: "Ağırlıklar daha az bitle saklanırsa ne olur?",
      text: "Model, ağırlık denen sayılardan oluşur. *Nicemleme* (quantization) her ağırlığı birkaç bitle (kaynak derste “basamak”) saklar; bunun için onu izin verilen *düzeylerden* en yakınına yuvarlar. Buradaki küçük model, destek taleplerini beş konuya ayırıyor. Her *token* (“parça”), yani sözcük parçası için beş ağırlıklı bir satır tutuyor. Bellek ise çok daha büyük bir model için hesaplanıyor.",
      task: "3 bite inin. Ağırlıkları eşitlenen satır silinir.",
    },
    oneWeight: {
      question: "Tek bir ağırlık nasıl saklanır?",
      text: "b bit ile 2ᵇ düzey elde edilir; komşu iki düzeyin arasına *ölçek* (s) ya da adım denir. Ağırlığı (w) ölçeğe bölüp yuvarlayınca bir tam sayı çıkar. Bellekte yalnız bu *kod* (q) durur. Kodu ölçekle çarpınca aslına yakın bir değer (ŵ) geri gelir. Aradaki hata (e) artık düzeltilemez. Izgara sıfırdan başlamıyorsa hesaba bir kaydırma da girer.",
      task: "Başka bir noktaya dokunun ya da token sürgüsünü oynatın.",
    },
    oneRow: {
      question: "Küçük bir hata token'ın anlamını silebilir mi?",
      text: "Bir token'ın belli bir konuyu göstermesi, beş ağırlığından birinin ötekilerden biraz büyük olmasındandır. Tablo, bir token'ın satırını giderek daha az bite yuvarlıyor. Ağırlıkların sıfırlanması gerekmez: beşi de aynı düzeye düşünce satır hiçbir konuyu göstermez olur. Nicemlemede kaybolan şey *aradaki farklardır*.",
      task: "Sürgüyü sola, farkı en küçük olan token'lara doğru çekin.",
    },
    enoughBits: {
      question: "Doğruluk kaç bitte düşmeye başlar?",
      text: "Aynı talepler her bit sayısıyla yeniden yanıtlanıyor. Bellek bit sayısıyla orantılı azalır; doğruluk (“isabet”) öyle azalmaz, şans eseri artabilir bile. Her yanıt üç ayrı görev için puanlanıyor: beş konudan hangisi, üç ekipten hangisi, acil mi değil mi. İşlenen her istek de bellekte yer tutar; buna *KV önbelleği* (“ara durum”) denir. Kaynak ders onu da ağırlıklarla birlikte küçültür.",
      task: "Yeni bir tohum seçin. Doğruluk kaç bite kadar dayanıyor?",
    },
    narrowMargins: {
      question: "Önce hangi yanıtlar bozulur?",
      text: "Kazanan konunun, yanıtı değiştirecek en yakın rakibinden ne kadar önde olduğuna *fark* (margin) diyoruz. Yuvarlama bir kararı ancak bu fark bir adımdan küçükse bozabilir. Görev kabalaştıkça rakipler azalır; fark ya aynı kalır ya büyür. Böylece hangi görevin tehlikede olduğu, doğruluk ölçülmeden anlaşılır.",
      task: "Bit listesinin sonuna 6 ekleyin.",
    },
    footprint: {
      question: "Daha az bit ne kazandırır?",
      text: "Bellek. Her biri b bit olan N ağırlık N · b bit yer tutar; 8 milyar bit de 1 GB eder. Şekilde bellek (M) bir alandır: yükseklik yarıya inince o da yarıya iner. Bütçeden artan yer isteklerin KV önbelleğine kalır. Ağırlıklar küçüldükçe aynı anda daha çok kişiye yanıt verilebilir.",
      task: "Model büyüklüğüne 8B yazın. Bütçeye en çok kaç bitle sığıyor?",
    },
    fittedRange: {
      question: "Eldeki bitler iyi kullanılıyor mu?",
      text: "Dört bit 16 düzey demektir; oysa ağırlıkların gerçekte kaç ayrı değer aldığına bakın. Kaynak ders, düzeyleri 0 ile 2 arasına eşit aralıklarla dizer, ama bütün ağırlıklar 0,5 ile 0,95 arasındadır. Yakınında ağırlık olmayan düzey boşa gider. Gerçek biçimler bu yüzden aralığı baştan sabitlemez, ölçeği ağırlıklara bakarak hesaplar.",
      task: "Izgarayı ağırlıklara oturtun ve 4 bit satırını izleyin.",
    },
    blockScales: {
      question: "4 bit için neden blok gerekir?",
      text: "Şimdiye dek bütün ağırlıklar pozitifti; eğitilmiş ağırlıklar ise negatif de olur. Kodlar −7 ile 7 arasındadır ve ölçeği en büyük ağırlık belirler. *Tensör başına ölçek* kullanılırsa bütün matris aynı ölçeği paylaşır. Ama büyük modellerde *aykırı değerler* olur: bir tanesi bile ölçeği öyle büyütür ki sıradan ağırlıklar sıfıra yuvarlanır, çünkü 4 bitte düzey çok azdır. Ağırlıklar 32'şerli *bloklara* ayrılıp her birine ayrı ölçek verilirse aykırı değer yalnız kendi bloğunu bozar.",
      task: "Aykırı değeri en büyük ağırlığın 15 katına çıkarın.",
    },
    normalFloat: {
      question: "Düzeyler eşit aralıklı olmak zorunda mı?",
      text: "Hayır. 64'lük her bloğu kendi en büyük mutlak değerine bölünce ağırlıkların çoğu sıfırın çevresinde toplanır. QLoRA'nın kullandığı *NF4* biçimi, 16 düzeyini normal dağılıma göre seçer: ortada sık, uçlarda seyrek. 4 bitlik kod da bu düzeylerden birini gösterir. Bu küçük ağın ağırlıkları çan eğrisini ancak kabaca andırıyor; büyük modellerde benzerlik genellikle daha fazladır.",
      task: "15 düzeyi (−7…7) eşit aralıklı olan int4 biçimine geçin.",
    },
    blockCost: {
      question: "Öyleyse bloklar neden daha da küçültülmüyor?",
      text: "Her blok kendi ölçeğini de saklar; burada bu 16 bit tutar ve bloktaki B ağırlığa bölünür. Blok küçüldükçe ölçek ağırlıklara daha iyi uyar, aykırı değerin zararı da daralır; ama ağırlık başına düşen bit sayısı artar. Yaygın biçimler 32 ya da 64'te karar kılmıştır. “4 bitlik” bir modelin ağırlık başına yaklaşık 4,5 bit tutması bundandır.",
      task: "Blok boyunu 4'e indirin. Bir ağırlık şimdi kaç bit tutuyor?",
    },
  },
};
