needs-judgement: 判断が必要な項目で、まだ分析が加えられていません。
job-to-be-done: 解決する課題
audience: 想定読者
value-proposition: 価値提案
key-messages: キーメッセージ
tone: トーン
positioning: ポジショニング
