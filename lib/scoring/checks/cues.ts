import { anyOf } from './text';

// One line each for English; Spanish and Portuguese; French and German; Chinese; Japanese; Korean and Russian.
// A text in another language loses nothing for lacking a cue.

const COVERED = anyOf(
  /\b(?:the|and|with|this|your)\b/,
  /\b(?:para|los|las|con|uma|não)\b/,
  /\b(?:pour|avec|und|mit)\b/,
  /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]|что|для/,
);

export const OCCASION = anyOf(
  /\b(?:when|whenever|if|before|after|while|during|use (?:this|it|for|to|on)|used (?:for|to)|trigger\w*)\b/,
  /\b(?:cuando|quando|si|antes de|después de|al \w+[aei]r)\b|[uú]s[ae](?:l[oa]|r|se)? para/,
  /\b(?:quand|lorsqu\w*|wenn|falls|sobald|beim?)\b/,
  /[当當时時]|用[于於]|[适適][用合]|之[前后後]|[触觸][发發]/,
  /とき|場合|際|たら/,
  /때|경우|когда|если|при /,
);

export const FAILURE = anyOf(
  /\b(?:if|unless|otherwise|errors?|fail\w*|troubleshoot\w*|pitfalls?|mistakes?|fallback|never|avoid|do not|don't)\b/,
  /\b(?:si|erro\w*|fall[aeo]\w*|falha\w*|caso|nunca|evit[ae]\w*)\b/,
  /\b(?:erreurs?|sinon|jamais|fehler\w*|wenn|falls|niemals)\b|échou|échec/,
  /如果|若|否[则則]|[错錯][误誤]|失[败敗]|[异異]常|不要|避免|禁止/,
  /場合|エラー|なければ|ないで|たら/,
  /오류|실패|경우|ошибк|если|никогда/,
);

export const OUTCOME = anyOf(
  /\b(?:outputs?|results?|verif\w+|validat\w+|check\w*|confirm\w*|tests?|reports?|returns?|expect\w*|deliver\w*)\b/,
  /\b(?:salida|saída|resultados?|comprueb\w+|comprob\w+|inform[ae]\w*|devuelve|valid[ae]\w*)\b/,
  /\b(?:sortie|ergebnis\w*|ausgabe)\b|résultat|vérifi|prüf/,
  /[输輸]出|[结結]果|[验驗][证證]|[检檢]查|[确確][认認]|[报報]告|返回/,
  /出力|検証|テスト/,
  /출력|결과|확인|результат|провер|вывод/,
);

export const UNFINISHED = /^[\s>*[(<#-]{0,12}(?:TODO|TBD|FIXME|Lorem ipsum)(?:[:\]\uff1a]|\s*$| dolor)/;

export function lacks(text: string, cue: RegExp): boolean {
  return COVERED.test(text) && !cue.test(text);
}
