### Português. `en.ftl` explains each message.

way = { $way ->
    [crossing] a passadeira
    [pavement] o passeio
    [path] o caminho
    [cycleway] a ciclovia
    [steps] as escadas
    [escalator] as escadas rolantes
    [platform] a plataforma
    [mountain] o trilho de montanha
    [track] o caminho rural
    [service] a via de serviço
   *[named] { $road }
}
# "em" and the article contract to "no", "na" and "nas".
on = { $way ->
    [named] em { $road }
   *[other] n{ way }
}
onto = para { way }
stay-on = para continuar { on }
towards = em direção a { $places }
ring = { $ring ->
    [self-evident] { $name }
    [named] rotunda ({ $name })
   *[unnamed] rotunda
}
ring-word = rotunda

side = { $side ->
    [left] à esquerda
    [right] à direita
   *[straight] em frente
}
depart = siga para { $compass ->
   *[n] norte
    [ne] nordeste
    [e] leste
    [se] sudeste
    [s] sul
    [sw] sudoeste
    [w] oeste
    [nw] noroeste
}{ $on }
arrive = chegada{ $on }
arrive-via = chegada ao ponto de passagem { $via }{ $on }
continue-on = continue{ $on }
continue-onto = continue{ $onto }
go-straight = siga em frente{ $onto }
bear = vire ligeiramente { side }{ $onto }
turn = vire { side }{ $onto }
turn-sharp = vire acentuadamente { side }{ $onto }
turn-at-end = no fim da rua, vire { side }{ $onto }
u-turn = inverta o sentido{ $on }
sidestep = { $side ->
    [left] vire à esquerda e depois à direita{ $onto }
   *[right] vire à direita e depois à esquerda{ $onto }
}
fork = { $side ->
    [straight] mantenha-se ao centro{ $onto }
   *[other] mantenha-se { side }{ $onto }
}
merge = entre na via { side }{ $onto }
on-ramp = siga pelo acesso { side }{ $onto }
off-ramp = siga pela saída { side }{ $onto }
off-ramp-known = siga pela saída { $junction } { side }{ $onto }
ring-through = na { ring }, siga pela { $exit }.ª saída{ $onto }
ring-through-on-foot = na { ring }, vire { side } e siga pela { $exit }.ª saída{ $onto }
ring-enter = entre na { ring }
ring-enter-on-foot = na { ring }, vire { side }
ring-leave = saia da { ring } pela { $exit }.ª saída{ $onto }
take-stairs = { $slope ->
    [up] suba
    [down] desça
   *[unknown] use
} { $stairs ->
    [escalator] as escadas rolantes
   *[steps] as escadas
}
take-stairs-then = { take-stairs } e depois continue{ $on }
take-ferry = embarque no ferry{ $line }
take-train = embarque no comboio de transporte de veículos{ $line }

leave-ferry = saia do ferry e { $action }
leave-train = saia do comboio e { $action }
push = { $action }, com a bicicleta à mão
push-briefly = { $action }, com a bicicleta à mão nos primeiros metros
ride = { $action } e volte a pedalar
wait = { $action }, após uma espera de cerca de { $wait }
bridge = { $action } e atravesse { $bridge }
bridge-unnamed = { $action } e atravesse a ponte
stairs = { $action } e { take-stairs }
along = { $action }, por um { $ground ->
    [mountain] trilho de montanha
    [track] caminho rural
   *[path] caminho
}
lift = use o elevador e depois { $action }
lift-to = use o elevador até ao piso { $level } e depois { $action }
at-junction = no cruzamento { $junction }, { $action }
signed-name = { $action }, seguindo o percurso { $route }
signed-number = { $action }, seguindo o percurso { $route }
lanes = { $action }, usando { $count ->
    [one] a faixa
   *[other] as { $count } faixas
} { $lanes ->
    [left] da esquerda
    [right] da direita
   *[middle] do meio
}
goal-side = { $action }; o destino fica { side }
via-side = { $action }; fica { side }

sheet-arrive = Chegada
sheet-depart = Saída
sheet-stop = Paragem
sheet-window = Janela
sheet-handling = Descarga, carga
sheet-load = A bordo
sheet-travel = Trajeto
sheet-left-out = Por atribuir
sheet-driving = Condução
sheet-waiting = Espera
sheet-resting = Pausa
sheet-start = Início
sheet-end = Fim
sheet-break = Pausa, { $length }
sheet-wait = espera de { $length }
sheet-stops = paragens: { $served }
sheet-idle = Sem uso: { $vehicles }
sheet-totals = Paragens: { $served }. Por atribuir: { $left }. Veículos: { $vehicles }. { $distance }, { $duration } de condução

decimal-mark = ,
metres = { $figure } m
kilometres = { $figure } km
feet = { $figure } ft
miles = { $figure } mi
seconds = { $seconds } s
minutes = { $minutes } min
hours = { $hours } h { $minutes } min

by = { $profile ->
    [car] de carro
    [bike] de bicicleta
    [foot] a pé
    [truck] de camião
    [wheelchair] de cadeira de rodas
    [racing] de bicicleta de estrada
    [gravel] de bicicleta de gravel
    [mtb] de BTT
    [hike] de caminhada
   *[other] com o perfil { $profile }
}
headline = { $distance }, { $duration } { by }
role = { $role ->
    [start] origem
    [via] via
    [goal] destino
    [time] hora
    [climb] relevo
    [ferry] ferry
    [toll] portagem
    [surface] piso
    [kinds] tipos
    [signed] rotas
   *[roads] ruas
}
stop = { $place } em { $road }, a { $away } do local indicado
stop-unnamed = { $place } numa via sem nome, a { $away } do local indicado
travel = Percorra { $distance } ({ $duration })
climb = { $up } de subida, { $down } de descida
times = partida { $depart }, chegada { $arrive }
traffic-free = com as vias livres
traffic-typical = com o trânsito habitual
traffic-learnt = às velocidades de { $file }
alternative = Alternativa { $number }
alternative-by = Alternativa { $number }, por { $road }
credit = Dados do mapa

spoken = { $unit ->
    [kilometres] { $count ->
        [1] um quilómetro
       *[other] { $figure } quilómetros
    }
    [miles] { $count ->
        [1] uma milha
       *[other] { $figure } milhas
    }
    [feet] { $figure } pés
   *[metres] { $figure } metros
}
voice-in = a { spoken }, { $action }
voice-then = depois, { $action }
voice-continue = continue por { spoken }
will-arrive = chegará ao seu destino
will-arrive-via = chegará ao ponto de passagem { $via }
arrived = chegou ao seu destino
arrived-via = chegou ao ponto de passagem { $via }
exit-word = Saída
