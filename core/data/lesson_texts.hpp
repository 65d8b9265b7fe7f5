#pragma once

#include <array>

// The fictional records of the lessons "Uyarlama Yöntemleri" and "Nicemleme", from the course
// "Model API'leri ile Uygulama Geliştirme" (academia.sh/tr/kurslar/model-apileri), CC BY-SA 4.0.
namespace weightlab::lesson {

inline constexpr int kTopicCount = 5;
inline constexpr std::array kTopics{"fatura", "ariza", "sayac", "tarife", "kesinti"};
inline constexpr std::array kTopicShares{0.24, 0.22, 0.18, 0.20, 0.16};
// Each topic's team (billing, field crew, meters) and urgency.
inline constexpr std::array kTeams{0, 1, 2, 0, 1};
inline constexpr std::array kUrgencies{0, 1, 0, 0, 1};

// Adaptation: the general domain, two texts per topic.
inline constexpr std::array kGeneral{
    "bu ayki fatura tutari gecen aya gore yuksek geldi",
    "faturami odedim ama sistemde borc gorunuyor",
    "evde su akmiyor bir ariza var galiba",
    "baglanti bozuk oldu ve hic calismiyor",
    "sayac okumasi yanlis girilmis endeks tutmuyor",
    "sayac degisimi icin randevu istiyorum",
    "hangi tarife basamagindayim ogrenmek istiyorum",
    "birim ucret abone tipine gore degisiyor mu",
    "mahallede kesinti var ne zaman gelecek",
    "planli kesinti duyurusu nereden takip edilir",
};

// Adaptation: the field domain, four texts per topic.
inline constexpr std::array kField{
    "fat sapma itiraz dosyasi acildi", "tahak farki cikti fat duzelt",     "fat kalem hatasi bildirildi",
    "fat iade sureci baslatildi",      "arz hat kesik ekip yonlendirildi", "pano arz kodu iki bir dort",
    "arz tekrar etti kalici cozum",    "arz gecici onarim yapildi",        "syc endeks sapmasi tespit",
    "syc degisim isi planlandi",       "syc muhur kontrolu yapildi",       "syc seri numarasi eslesmedi",
    "trf basamak gecisi talebi",       "trf birim degisimi islendi",       "trf sozlesme guncellemesi bekliyor",
    "trf indirim kosulu incelendi",    "kes duyurusu bolgeye islendi",     "kes suresi uzadi bilgilendirme",
    "kes sonrasi enerji verildi",      "kes plani ertelendi yeni saat",
};

// Adaptation: misleading suffixes, each with the abbreviation of a topic.
inline constexpr std::array kMisleading{
    "fat kaydi da acildi",
    "arz notu eklendi",
    "syc formu istendi",
    "trf grubu kontrol edildi",
};

// Quantization: three requests per topic.
inline constexpr std::array kRequests{
    "bu ayki tutar gecen aya gore cok yuksek", "odedim ama sistemde borc gorunuyor",
    "ayrintili dokumu nereden gorebilirim",    "evde su akmiyor bir sorun var",
    "baglanti bozuk oldu ve hic calismiyor",   "ariza kaydi actim ama ekip gelmedi",
    "okuma yanlis girilmis endeks tutmuyor",   "cihaz degisimi icin randevu istiyorum",
    "endeksi ile fatura ayni degil",           "hangi basamaktayim ogrenmek istiyorum",
    "tarife degisikligi icin ne yapmaliyim",   "birim ucret abone tipine gore degisir mi",
    "mahallede elektrik yok ne zaman gelecek", "planli duyuru nereden takip edilir",
    "aksamdan beri kesinti yasiyoruz",
};

// Quantization: suffixes that belong to no topic.
inline constexpr std::array kSuffixes{
    "ayrica gecen hafta da aradim",
    "kayit numarasi verildi",
    "ekip bilgi verecekti",
    "degisiklik talebim de var",
};

}  // namespace weightlab::lesson
